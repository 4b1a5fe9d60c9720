<?xml version="1.0"?>
<MultiBodySystem>
  <Model>
    <Param_Unit force_unit="Newton" mass_unit="Kilogram" length_unit="Meter" time_unit="Second"/>
    <Force_Gravity grav_z="-9.81"/>
    <Body_Rigid id="1" isground="TRUE"/>
    <Reference_Marker id="1" body_id="1"/>
    <Body_Rigid id="2" label="Rädchen" cg_id="2" mass="2.5" inertia_xx="1" inertia_yy="1" inertia_zz="1" v_ic_x="0"/>
    <Reference_Marker id="2" body_id="2" pos_z="1" a00="1" a22="1"/>
    <Body_Point id="3" cg_id="3" mass="1"/>
    <Reference_Marker id="3" body_id="3" pos_x="1"/>
    <Constraint_Joint id="1" type="CYLINDRICAL" i_marker_id="2" j_marker_id="1"/>
    <JointInitialVel_Cyl joint_id="1" rot_iv="0.5"/>
    <Constraint_General id="1" expr="DY(3, 1)"/>
    <Motion_Marker id="1" i_marker_id="3" j_marker_id="1" direction="Z" val_type="A" expr="SIN(TIME)"/>
    <Reference_Variable id="1" type="EXPRESSION" expr="DM(2, 1) - 0.5"/>
    <Reference_Spline id="1" num_xy_pair="3">0 0 1 1.5 2 4</Reference_Spline>
    <Force_Vector_OneBody id="1" type="ForceAndTorque" marker_id="2" fz_expression="-VARVAL(1)" tz_expression="CUBSPL(TIME, 0, 1)"/>
    <Force_Bushing id="1" i_marker_id="2" j_marker_id="1" kz="10" ktz="1" cz="0.1"/>
    <Force_SpringDamper id="1" i_marker_id="3" j_marker_id="2" stiffness="5" length="1"/>
    <Post_Graphic id="1" type="Cylinder" center_marker_id="2" radius="0.1" length="0.2" color="200:10:10"/>
    <Post_Request id="1" type="ELEMENTAL_FORCE" elem_type="JOINT" elem_id="1"/>
    <Post_Request id="2" type="MARKER_VELOCITY" i_marker_id="2" j_marker_id="1"/>
  </Model>
  <Command>
    <Deactivate element_type="SPRINGDAMPER" element_id="1"/>
    <Simulate analysis_type="Transient" end_time="0.2" num_step="2"/>
    <Force_Vector_OneBody id="1" fz_expression="1.5"/>
    <Simulate analysis_type="Transient" duration="0.1"/>
    <Stop/>
  </Command>
</MultiBodySystem>
