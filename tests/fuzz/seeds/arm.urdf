<?xml version="1.0" encoding="UTF-8"?>
<!-- Every kind of joint and of shape. -->
<robot name="Ärmchen">
  <material name="blue"><color rgba="0.1 0.2 0.8 1"/></material>
  <link name="base">
    <visual><geometry><box size="0.2 0.2 0.1"/></geometry><material name="blue"/></visual>
  </link>
  <link name="größer">
    <inertial><origin xyz="0.25 0 0" rpy="0 0.1 0"/><mass value="1.5"/>
      <inertia ixx="0.02" iyy="0.03" izz="0.04" ixy="0.001" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.25 0 0"/><geometry><cylinder radius="0.02" length="0.5"/></geometry></visual>
    <collision><geometry><sphere radius="0.1"/></geometry></collision>
  </link>
  <link name="finger">
    <inertial><mass value="0.2"/><inertia ixx="1e-3" iyy="1e-3" izz="1e-3" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://arm/corner.stl" scale="0.1 0.1 0.1"/></geometry></visual>
  </link>
  <link name="tool"/>
  <link name="puck">
    <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="größer"/><origin xyz="0 0 0.1" rpy="0.3 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="10" velocity="2"/><dynamics damping="0.1" friction="0.01"/>
  </joint>
  <joint name="grip" type="prismatic">
    <parent link="größer"/><child link="finger"/><origin xyz="0.5 0 0"/>
    <limit lower="-0.1" upper="0.1" effort="5" velocity="1"/>
    <mimic joint="shoulder" multiplier="0.02" offset="0.001"/>
  </joint>
  <joint name="flange" type="fixed"><parent link="finger"/><child link="tool"/></joint>
  <joint name="table" type="planar"><parent link="base"/><child link="puck"/><axis xyz="0 0 1"/></joint>
</robot>
