<!-- The robot: a holonomic base, a lift, a telescopic arm and a gripper. Retracted, it is no wider than its base's circle of 0.28 m. -->
<body name="robot" childclass="robot" gravcomp="1">
  <joint name="x" type="slide" axis="1 0 0"/>
  <joint name="y" type="slide" axis="0 1 0"/>
  <joint name="turn" type="hinge" axis="0 0 1" armature="0.5"/>
  <geom type="cylinder" size="0.22 0.09" pos="0 0 0.11" mass="20" rgba="0.12 0.37 0.77 1"/>
  <geom type="cylinder" size="0.19 0.02" pos="0 0 0.22"/>
  <geom type="box" size="0.07 0.1 0.66" pos="-0.13 0 0.88" rgba="0.12 0.37 0.77 1"/>
  <geom type="ellipsoid" size="0.17 0.2 0.14" pos="-0.04 0 1.66" rgba="1 0.55 0.1 1"/>
  <geom type="sphere" size="0.05" pos="0.09 0.075 1.71" rgba="0.1 0.15 0.25 1"/>
  <geom type="sphere" size="0.05" pos="0.09 -0.075 1.71" rgba="0.1 0.15 0.25 1"/>
  <body name="carriage" pos="0 0 0.24" gravcomp="1">
    <joint name="lift" type="slide" axis="0 0 1"/>
    <geom type="box" size="0.18 0.11 0.055" pos="-0.02 0 0" rgba="1 0.55 0.1 1"/>
    <body gravcomp="1">
      <joint name="arm0" type="slide" axis="1 0 0"/>
      <geom type="box" size="0.16 0.045 0.04" pos="0.03 0 0"/>
      <body gravcomp="1">
        <joint name="arm1" type="slide" axis="1 0 0"/>
        <geom type="box" size="0.16 0.038 0.034" pos="0.04 0 0"/>
        <body gravcomp="1">
          <joint name="arm2" type="slide" axis="1 0 0"/>
          <geom type="box" size="0.16 0.031 0.028" pos="0.05 0 0"/>
          <body gravcomp="1">
            <joint name="arm3" type="slide" axis="1 0 0"/>
            <geom type="box" size="0.16 0.024 0.022" pos="0.06 0 0"/>
            <geom type="cylinder" size="0.035 0.05" pos="0.2 0 -0.06" rgba="0.12 0.37 0.77 1"/>
            <site name="tip" pos="0.2 0 -0.24" rgba="0 0 0 0"/>
            <body gravcomp="1">
              <joint name="finger0" type="slide" axis="0 1 0"/>
              <geom type="box" size="0.02 0.008 0.045" pos="0.2 0.02 -0.15" rgba="0.2 0.23 0.28 1"/>
            </body>
            <body gravcomp="1">
              <joint name="finger1" type="slide" axis="0 -1 0"/>
              <geom type="box" size="0.02 0.008 0.045" pos="0.2 -0.02 -0.15" rgba="0.2 0.23 0.28 1"/>
            </body>
          </body>
        </body>
      </body>
    </body>
  </body>
</body>
