<?xml version="1.0"?>
<!-- A small arm with three hinges and a gripper, whose second finger mimics the first. -->
<robot name="arm">
  <material name="grey"><color rgba="0.62 0.65 0.7 1"/></material>
  <material name="blue"><color rgba="0.3 0.54 0.86 1"/></material>
  <material name="teal"><color rgba="0.2 0.68 0.66 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.025"/>
      <mass value="10"/>
      <inertia ixx="0.027" iyy="0.027" izz="0.05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.025"/>
      <geometry><cylinder radius="0.1" length="0.05"/></geometry>
      <material name="grey"/>
    </visual>
  </link>

  <joint name="turntable" type="continuous">
    <parent link="base"/>
    <child link="column"/>
    <origin xyz="0 0 0.05"/>
    <axis xyz="0 0 1"/>
    <limit effort="20" velocity="2"/>
    <dynamics damping="0.2"/>
  </joint>
  <link name="column">
    <inertial>
      <origin xyz="0 0 0.2"/>
      <mass value="3"/>
      <inertia ixx="0.0412" iyy="0.0412" izz="0.0024" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.04" length="0.4"/></geometry>
      <material name="grey"/>
    </visual>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="column"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.4"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-0.5" upper="2" effort="40" velocity="2"/>
    <dynamics damping="0.5"/>
  </joint>
  <link name="upper_arm">
    <inertial>
      <origin xyz="0.15 0 0"/>
      <mass value="2"/>
      <inertia ixx="0.0008" iyy="0.0154" izz="0.0154" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0.15 0 0"/>
      <geometry><box size="0.3 0.05 0.05"/></geometry>
      <material name="blue"/>
    </visual>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0.3 0 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-2" upper="2" effort="20" velocity="2"/>
    <dynamics damping="0.2"/>
  </joint>
  <link name="forearm">
    <inertial>
      <origin xyz="0.125 0 0"/>
      <mass value="1"/>
      <inertia ixx="0.0004" iyy="0.0053" izz="0.0055" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0.125 0 0"/>
      <geometry><box size="0.25 0.06 0.04"/></geometry>
      <material name="teal"/>
    </visual>
  </link>

  <joint name="flange" type="fixed">
    <parent link="forearm"/>
    <child link="tool"/>
    <origin xyz="0.25 0 0"/>
  </joint>
  <link name="tool"/>

  <joint name="grip" type="prismatic">
    <parent link="tool"/>
    <child link="left_finger"/>
    <origin xyz="0 0.005 0" rpy="-1.5707963268 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.02" effort="30" velocity="0.1"/>
  </joint>
  <link name="left_finger">
    <inertial>
      <origin xyz="0.02 0 0.007"/>
      <mass value="0.05"/>
      <inertia ixx="4e-6" iyy="1.1e-5" izz="1.3e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><mesh filename="wedge.stl" scale="0.001 0.0005 0.0005"/></geometry>
      <material name="grey"/>
    </visual>
  </link>

  <joint name="second_grip" type="prismatic">
    <parent link="tool"/>
    <child link="right_finger"/>
    <origin xyz="0 -0.005 0" rpy="1.5707963268 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="0.02" effort="30" velocity="0.1"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right_finger">
    <inertial>
      <origin xyz="0.02 0 0.007"/>
      <mass value="0.05"/>
      <inertia ixx="4e-6" iyy="1.1e-5" izz="1.3e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><mesh filename="wedge.stl" scale="0.001 0.0005 0.0005"/></geometry>
      <material name="grey"/>
    </visual>
  </link>
</robot>
