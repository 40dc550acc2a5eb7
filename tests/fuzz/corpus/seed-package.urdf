<?xml version="1.0"?>
<robot name="arm">
<link name="base"/>
<link name="hand">
<collision><origin xyz="1 2 3" rpy="0 .5 0"/>
<geometry><mesh filename="package://arm/meshes/part.obj" scale="1 -1 2"/></geometry></collision>
<visual><geometry><mesh filename="package://renamed/meshes/part.obj"/></geometry></visual>
<visual><geometry><mesh filename="file://..\meshes/%65mpty.STL"/></geometry></visual>
</link>
<joint name="wrist" type="fixed"><parent link="base"/><child link="hand"/><origin quat_xyzw="0 0 1 1"/></joint>
</robot>
