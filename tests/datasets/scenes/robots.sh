#!/usr/bin/env bash
# URDF robots.
# shellcheck source=tests/datasets/scenes/support.sh
source "$(dirname "$0")/support.sh"

quarter=1.5707963267948966

# robot LINE...: the first is line 2.
robot() {
    printf '%s\n' '<robot name="r" xmlns:xacro="http://ros.org/wiki/xacro">' "$@" '</robot>'
}

# link NAME SHAPE [ORIGIN'S ATTRIBUTES]
link() {
    echo "<link name='$1'><collision><origin ${3:-}/><geometry>$2</geometry></collision></link>"
}

# joint PARENT CHILD [ORIGIN'S ATTRIBUTES]
joint() {
    echo "<joint name='$1-$2' type='fixed'><parent link='$1'/><child link='$2'/><origin ${3:-}/></joint>"
}

arm() {
    robot "$(link hand '<box size="2 4 6"/>' 'xyz="1 0 0"')" '<link name="world"/>' \
        '<link name="arm"><visual><geometry><box size="8 8 8"/></geometry></visual>' \
        '<collision><geometry><box size="1 1 1"/></geometry></collision>' \
        '<collision><origin xyz="0 0 2"/><geometry><box size="1 1 1"/></geometry></collision></link>' \
        "$(joint arm hand "xyz='10 0 0' rpy='$quarter 0 $quarter'")" \
        "$(joint world arm "xyz='0 0 100' rpy='0 0 $quarter'")"
}

test_links_stand_in_the_base_frame() {
    arm >arm.xml
    exits 0 hullmark data info arm.xml --json
    holds out 'map([.name, .points]) == [["arm.xml:/hand", 8], ["arm.xml:/arm", 16]]'
    exits 0 hullmark data info arm.xml:/arm --json
    spans -0.5,-0.5,99.5 0.5,0.5,102.5
    # The hand's x, y and z lie along the base's -x, z and y.
    exits 0 hullmark data info arm.xml:hand --json
    spans -2,7,98 0,13,102
    refused arm.xml:/hnad "did you mean 'hand'"
    refused arm.xml:/world 'arm.xml:3: the link has no geometry'
}

test_primitives_are_closed_and_hold_their_shapes() {
    robot "$(link box '<box size="1 2 3"/>')" "$(link ball '<sphere radius="2"/>')" \
        "$(link can '<cylinder radius="2" length="3"/>')" \
        "$(link pill '<capsule radius="2" length="3"/>')" \
        "$(joint box ball)" "$(joint box can)" "$(joint box pill)" >a.urdf
    exits 0 hullmark data info a.urdf --json
    holds out 'all(.watertight and .manifold and .convex)'
    holds out '[(map(.max) | flatten), [0.5, 1, 1.5, 2, 2, 2, 2, 2, 1.5, 2, 2, 3.5]]
        | transpose | all(.[0] - .[1] | near(0; 1e-14))'
    # From the true volume to 0.3 % above it.
    encloses a.urdf:/box 6 6
    encloses a.urdf:/ball 33.511 33.61
    encloses a.urdf:/can 37.7 37.81
    encloses a.urdf:/pill 71.21 71.42
}

test_a_mesh_is_scaled_then_placed() {
    tetrahedron r/a.obj
    robot "$(link a '<mesh filename="a.obj" scale="-2 1 1"/>' "xyz='0 0 1' rpy='0 $quarter 0'")" >r/a.urdf
    exits 0 hullmark data info r/a.urdf --json
    spans 0,0,1 3,2,3
    encloses r/a.urdf 1.999999 2.000001
}

test_a_mesh_of_the_robot_is_never_overwritten() {
    tetrahedron a.obj
    tetrahedron b.obj
    robot "$(link a '<mesh filename="a.obj" scale="2 2 2"/>')" >a.urdf
    exits 2 hullmark data export a.urdf:/a -o a.obj
    contains err 'also an input'
    exits 0 hullmark data export <(sed "s|a.obj|$PWD/&|" a.urdf) -o b.obj
}

# finds ADDRESS: from the robot src/arm-main/urdf/a.urdf.
finds() {
    robot "$(link a "<mesh filename='$1'/>")" >src/arm-main/urdf/a.urdf
    exits 0 hullmark data info src/arm-main/urdf/a.urdf
}

test_meshes_are_found_by_every_kind_of_path() {
    mkdir -p src/arm-main/urdf
    echo '<package><name>arm</name></package>' >src/arm-main/package.xml
    for package in src/arm-main src/hand ros/leg ament/share/foot; do
        tetrahedron "$package/meshes/a.obj"
    done
    finds ../meshes/a.obj
    finds "file://$PWD/src/hand/meshes/a.obj"
    finds package://arm/meshes/a.obj
    finds package://hand/meshes/a.obj
    ROS_PACKAGE_PATH=none::ros finds package://leg/meshes/a.obj
    AMENT_PREFIX_PATH=ament finds package://foot/meshes/a.obj
    # Its own package has a file of that name, but it is not the one that is meant.
    refused src/arm-main/urdf/a.urdf "a.urdf:2: the mesh 'package://foot/meshes/a.obj' is missing" \
        ROS_PACKAGE_PATH
}

test_geometry_chooses_the_shapes_of_data_and_solve() {
    arm >a.urdf
    exits 0 hullmark data info a.urdf --geometry visual --json
    spans -4,-4,96 4,4,104
    exits 0 hullmark solve fit a.urdf:/arm --module obb-pca --geometry visual --json
    holds out '.[0].volume >= 511.999'
    exits 2 hullmark solve fit a.urdf
    contains err 'such as a.urdf:/hand or a.urdf:/arm'
    exits 2 hullmark data info a.urdf:/hand --geometry visual
    contains err 'the link has no visual shape; try --geometry collision'
    exits 2 hullmark data info a.urdf --geometry pretty
}

test_a_resumed_run_keeps_its_geometry() {
    arm >a.urdf
    exits 0 hullmark run --input a.urdf --module obb-pca --geometry visual --set budget=0.001 \
        --rounds 1 --out run
    exits 0 hullmark run --resume --out run --json
    holds out '.cases | map(.points) == [[8]]'
    exits 2 hullmark run --resume --out run --geometry collision
}

test_a_comment_may_come_before_the_declaration() {
    { printf '\n<!-- a -->\n<?xml version="1.0"?>\n' && arm; } >a.urdf
    exits 0 hullmark data info a.urdf
    { echo '<?xml version="1.0" encoding="UTF-16"?>' && arm; } | iconv -t UTF-16 >wide.urdf
    exits 0 hullmark data info wide.urdf
}

# faulty MESSAGE LINE...
faulty() {
    robot "${@:2}" >a.urdf
    refused a.urdf "a.urdf:$1"
}

test_a_broken_tree_is_refused_with_the_line() {
    local a b c
    a=$(link a '<sphere radius="1"/>') b='<link name="b"/>' c='<link name="c"/>'
    faulty "3: the link 'a' is its own ancestor" "$a" "$(joint a a)"
    faulty "5: the link 'c' is its own ancestor" "$a" "$b" "$c" "$(joint b c)" "$(joint c b)"
    faulty "5: the link 'b' is already the child of the joint at line 4" "$a" "$b" "$(joint a b)" "$(joint b b)"
    faulty "3: no joint holds 'b'" "$a" "$b"
    faulty "3: there is no link 'b'" "$a" "$(joint a b)"
    faulty "3: a second link is named 'a'" "$a" "$a"
    faulty '1: the robot has no link'
    faulty '3: bad XML' '<link name="a">' '</joint>' "$b"
}

test_a_bad_shape_is_refused_with_the_line() {
    echo 'v 1 x' >bad.obj
    faulty "2: size cannot be '1 2'" "$(link a '<box size="1 2"/>')"
    faulty "2: xyz cannot be '1,5 0 0'" "$(link a '<sphere radius="1"/>' 'xyz="1,5 0 0"')"
    faulty '2: the radius is negative' "$(link a '<sphere radius="-1"/>')"
    faulty '2: the cylinder has no length' "$(link a '<cylinder radius="1"/>')"
    faulty '2: a <collision> needs a <geometry>' "$(link a '')"
    faulty "2: the mesh 'a.stl' is missing" "$(link a '<mesh filename="a.stl"/>')"
    faulty '2: bad.obj:1' "$(link a '<mesh filename="bad.obj"/>')"
}

test_xacro_is_named_as_such() {
    faulty '2: this is xacro' '<xacro:include filename="b.xacro"/>'
    faulty '2: this is xacro' "$(link a "<sphere radius='\${r}'/>")"
    contains err 'xacro FILE > robot.urdf'
}

test_entities_are_not_expanded() {
    { echo '<!DOCTYPE robot [<!ENTITY r "1">]>' && robot "$(link a '<sphere radius="&r;"/>')"; } >a.urdf
    refused a.urdf 'a.urdf:1: entities are not expanded'
}

# one_mesh FILENAME [ATTRIBUTES OF ITS ORIGIN]
one_mesh() {
    echo "<robot><link name='a'><collision><origin ${2:-}/>
        <geometry><mesh filename='$1'/></geometry></collision></link></robot>"
}

test_a_robot_opens_however_it_was_typed() {
    local name file
    tetrahedron 'arm/my meshes/part.obj'
    for name in 'arm\my meshes\part.OBJ' " file://$PWD/arm/my%20meshes/part.obj " 'model://arm/my meshes/part.obj'; do
        one_mesh "$name" >a.urdf
        exits 0 hullmark data info a.urdf --json
        spans 0,0,0 1,2,3
    done
    one_mesh 'arm/my meshes/part.obj' $'xyz="1\xC2\xA02 3\xC2\xA0"' >spaced.urdf
    { printf '<!-- ---- Gr\xF6\xDFe\n ----->\n' && cat spaced.urdf; } >commented.urdf
    sed 's|<link|<![CDATA[<!--]]>&|; s|</robot>|<!-- -- -->&|' spaced.urdf >quoted.urdf
    for file in spaced commented quoted; do
        exits 0 hullmark data info "$file.urdf" --json
        spans 1,2,3 2,4,6
    done
    sed -i s/part/lost/ commented.urdf
    refused commented.urdf 'commented.urdf:4: '
}

test_an_origin_may_turn_by_a_quaternion() {
    tetrahedron a.obj
    one_mesh a.obj 'quat_xyzw="0 0 0.707 0.707"' >a.urdf
    exits 0 hullmark data info a.urdf --json
    spans -2,0,0 0,1,3
    one_mesh a.obj 'quat_xyzw="0 0 0 1" rpy="0 0 1"' >a.urdf
    refused a.urdf 'a.urdf:1: the origin has both'
}

run_tests
