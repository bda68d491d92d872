<!-- The robot under physics: a base on four omnidirectional wheels, a torso that lifts, and an arm
     with a telescopic forearm and two fingers. These solids only collide; robot.py says how it
     looks. With its arm folded it fits in a circle of 0.28 m. -->
<mujoco>
  <compiler angle="radian"/>
  <option timestep="0.01" integrator="implicitfast"/>
  <default>
    <geom contype="0" conaffinity="1" type="box"/>
    <joint armature="1"/>
    <position kp="4200" kv="130"/>
    <default class="link"><geom contype="1" conaffinity="0" type="capsule" size="0.028" mass="0.02"/></default>
    <default class="wheels"><position kp="88000" kv="2700"/></default>
  </default>
  <worldbody>
    <!-- room -->
    <body name="base" childclass="link" gravcomp="1">
      <joint name="x" type="slide" axis="1 0 0"/>
      <joint name="y" type="slide" axis="0 1 0"/>
      <joint name="turn" axis="0 0 1"/>
      <geom type="cylinder" size="0.24 0.1" pos="0 0 0.14" mass="20"/>
      <body name="torso" gravcomp="1">
        <joint name="lift" type="slide" axis="0 0 1"/>
        <geom size="0.13" fromto="-0.02 0 -0.1 -0.02 0 0.25"/>
        <body name="upper_arm" pos="0 -0.18 0" gravcomp="1">
          <joint name="shoulder" axis="0 -1 0"/>
          <geom fromto="0 0 0 0.4 0 0"/>
          <body name="forearm" pos="0.4 0 0" gravcomp="1">
            <joint name="elbow" axis="0 -1 0"/>
            <geom fromto="0 0 0 0.4 0 0"/>
            <body name="slide0" gravcomp="1">
              <joint name="slide0" type="slide" axis="1 0 0"/>
              <geom fromto="0 0 0 0.4 0 0"/>
              <body name="slide1" gravcomp="1">
                <joint name="slide1" type="slide" axis="1 0 0"/>
                <geom fromto="0 0 0 0.4 0 0"/>
                <body name="slide2" gravcomp="1">
                  <joint name="slide2" type="slide" axis="1 0 0"/>
                  <geom fromto="0 0 0 0.4 0 0"/>
                  <body name="slide3" gravcomp="1">
                    <joint name="slide3" type="slide" axis="1 0 0"/>
                    <geom fromto="0 0 0 0.4 0 0"/>
                    <body name="hand" pos="0.4 0 0" gravcomp="1">
                      <joint name="wrist" axis="0 -1 0"/>
                      <joint name="roll" axis="1 0 0"/>
                      <geom size="0.018" fromto="0 0 0 0.1 0 0"/>
                      <site name="tip" pos="0.2 0 0"/>
                      <body name="finger0" gravcomp="1">
                        <joint name="finger0" type="slide" axis="0 1 0"/>
                        <geom contype="0" size="0.008" fromto="0.1 0 0 0.2 0 0"/>
                      </body>
                      <body name="finger1" gravcomp="1">
                        <joint name="finger1" type="slide" axis="0 -1 0"/>
                        <geom contype="0" size="0.008" fromto="0.1 0 0 0.2 0 0"/>
                      </body>
                    </body>
                  </body>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position joint="x" class="wheels"/>
    <position joint="y" class="wheels"/>
    <position joint="turn" kp="6700" kv="208"/>
    <position joint="lift"/>
    <position joint="shoulder"/>
    <position joint="elbow"/>
    <position joint="slide0"/>
    <position joint="slide1"/>
    <position joint="slide2"/>
    <position joint="slide3"/>
    <position joint="wrist"/>
    <position joint="roll"/>
    <position joint="finger0"/>
    <position joint="finger1"/>
  </actuator>
</mujoco>
