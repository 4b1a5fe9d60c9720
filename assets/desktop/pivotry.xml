<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pivotry">
    <comment>Pivotry model</comment>
    <sub-class-of type="application/json"/>
    <icon name="pivotry"/>
    <glob pattern="*.pivotry"/>
  </mime-type>
</mime-info>
