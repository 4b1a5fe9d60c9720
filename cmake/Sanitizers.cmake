# PIVOTRY_SANITIZER instruments everything that is built.
if(NOT PIVOTRY_SANITIZER)
  return()
endif()

add_compile_options(-fsanitize=${PIVOTRY_SANITIZER})
add_link_options(-fsanitize=${PIVOTRY_SANITIZER})
if(PIVOTRY_SANITIZER STREQUAL "address,undefined")
  # The four that are left out check every pointer in each of Eigen's small expressions, which makes
  # the objects three times as large. AddressSanitizer still finds a bad pointer that is used.
  # The assertions find an index that is wrong, but still lies within its block of memory.
  add_compile_options(-fno-sanitize=null,alignment,object-size,pointer-overflow
    -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -UEIGEN_NO_DEBUG)

  # Python can load the module only after the sanitizer's runtime. LD_PRELOAD would pass that on to
  # every program that a test starts, such as the compiler.
  set(Python_EXECUTABLE ${PROJECT_BINARY_DIR}/python3)
  file(CONFIGURE OUTPUT ${Python_EXECUTABLE} CONTENT [[#!/bin/sh
exec ld.so --preload "libasan.so.8 libstdc++.so.6" --argv0 "$0" /usr/bin/python3 "$@"
]] @ONLY)
  file(CHMOD ${Python_EXECUTABLE} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
add_compile_options(-O1 -g1)
