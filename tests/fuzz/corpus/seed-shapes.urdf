<!-- A comment. --><?xml version="1.0"?>
<robot xmlns:xacro="x"><gazebo a="${b}"/>
<link name="hand">
<collision><geometry><mesh filename="cloud.xyz"/></geometry></collision>
<visual><geometry><box size="1 2 3"/></geometry></visual>
<visual><geometry><cylinder radius="1" length="2"/></geometry></visual>
<visual><geometry><capsule radius="1e-3" length="2"/></geometry></visual>
</link>
</robot>
