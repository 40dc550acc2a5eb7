#!/usr/bin/env bash
# glTF, GLB, Collada, FBX and 3DS. Each fixture's mesh is the triangle (1 0 0) (0 2 0) (0 0 3).
# shellcheck source=tests/datasets/scenes/support.sh
source "$(dirname "$0")/support.sh"

corners() {
    local zero='\0\0\0\0'
    printf '%b' '\0\0\x80\x3f' "$zero$zero$zero" '\0\0\0\x40' "$zero$zero$zero" '\0\0\x40\x40'
}

# integer WIDTH VALUE: little-endian.
integer() {
    local i
    for ((i = 0; i < $1; i++)); do
        printf '%b' "\\x$(printf %02x $(($2 >> 8 * i & 255)))"
    done
}

# gltf NODES [BUFFER'S URI]: node 0 is the scene's root.
gltf() {
    cat <<END
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [$1],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "buffers": [{"byteLength": 36 ${2:+, \"uri\": \"$2\"}}]}
END
}

# glb NODES [SIZE OF THE JSON]
glb() {
    local json size=${2:-1024}
    printf -v json '%-*s' "$size" "$(gltf "$1")"
    printf glTF && integer 4 2 && integer 4 $((12 + 8 + size + 8 + 36))
    integer 4 "$size" && printf 'JSON%s' "$json"
    integer 4 36 && printf 'BIN\0' && corners
}

# collada ASSET NODES [LIBRARY'S NODES]
collada() {
    cat <<END
<?xml version="1.0"?>
<!-- <robot> -->
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>$1</asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="9">1 0 0 0 2 0 0 0 3</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_nodes>${3:-}</library_nodes>
<library_visual_scenes><visual_scene id="w">$2</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>
END
}

# chunk ID: wraps standard input as a chunk of 3DS.
chunk() {
    local content
    content=$(mktemp -p .)
    cat >"$content"
    integer 2 "$1" && integer 4 $((6 + $(wc -c <"$content"))) && cat "$content"
}

test_instances_are_placed_by_their_nodes() {
    mkdir scene
    corners >scene/corners.bin
    gltf '{"children": [1, 2], "translation": [10, 0, 0]}, {"mesh": 0},
        {"mesh": 0, "scale": [2, 2, 2], "rotation": [0, 0, 1, 0]}' corners.bin >scene/a.GLTF
    exits 0 hullmark data info scene/a.GLTF --json
    holds out '.name == "a.GLTF" and .points == 6 and .triangles == 2 and .units == "m"'
    spans 8,-4,0 11,2,6
    rm scene/corners.bin
    refused scene/a.GLTF scene/a.GLTF corners.bin 'put that file beside it'
}

test_transforms_are_applied_in_double() {
    glb '{"children": [1], "translation": [5000000, 0, 0]},
        {"mesh": 0, "scale": [0.0009765625, 1, 1]}' >a.glb
    exits 0 hullmark data info a.glb --json
    holds out '.min[0] == 5000000 and .max[0] == 5000000.0009765625'
}

test_survey_coordinates_in_nodes_keep_their_millimetres() {
    local place='500000.123, 5000000.456, 7.789'
    glb '{"children": [1], "rotation": [0, 0, 0.7071068, 0.7071068]},
        {"mesh": 0, "translation": [5000000.456, -500000.123, 7.789]}' >turned.glb
    glb "{\"mesh\": 0, \"matrix\": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, $place, 1]}" >matrix.glb
    collada '<unit meter="0.001"/>' '<node><translate>500000123 5000000456 0</translate>
        <rotate>0 0 1 90</rotate><instance_node url="#n"/><node/></node>' '<node id="n">
        <matrix>1 0 0 0 0 1 0 0 0 0 1 7789 0 0 0 1</matrix><scale>1000 1000 1000</scale>
        <instance_geometry url="#g"/></node>' >steps.dae
    for file in turned.glb matrix.glb steps.dae; do
        exits 0 hullmark data info "$file" --json
        spans 499998.123,5000000.456,7.789 500000.123,5000001.456,10.789 1e-8
    done
}

# doubling LEVELS: the library's node n0 stands for 2^LEVELS triangles.
doubling() {
    local i
    for ((i = 0; i < $1; i++)); do
        echo "<node id='n$i'><instance_node url='#n$((i + 1))'/><instance_node url='#n$((i + 1))'/></node>"
    done
    echo "<node id='n$1'><instance_geometry url='#g'/></node>"
}

test_instances_are_counted_before_they_are_made() {
    local i nodes
    collada '' '<node><instance_node url="#n0"/></node>' "$(doubling 10)" >a.dae
    exits 0 hullmark data info a.dae --json
    holds out '.triangles == 1024'
    collada '' '<node><instance_node url="#n0"/></node>' "$(doubling 40)" >a.dae
    refused a.dae 'a.dae: its nodes stand for more than 1000000 instances'
    for i in {1..40}; do
        nodes+="{\"children\": [$i, $i]},"
    done
    glb "$nodes {\"mesh\": 0}" 2048 >a.glb
    refused a.glb 'a.glb: its nodes stand for more than 1000000 instances'
}

test_geometry_that_assimp_would_leave_out_is_a_refusal() {
    collada '' '<node><instance_geometry url="#g"/><instance_geometry url="#lost"/></node>' >a.dae
    refused a.dae 'a.dae: part of its geometry is missing' lost
    collada '' '<node><instance_geometry url="#g"/><instance_node url="#gone"/></node>' >b.dae
    refused b.dae 'b.dae: part of its geometry is missing' gone
    { corners && printf '\0\1\2\0\1\3'; } >c.bin
    gltf '{"mesh": 0}' c.bin | jq '.meshes[0].primitives[0].indices = 1 | .buffers[0].byteLength = 42
        | .accessors[1] = {bufferView: 1, componentType: 5121, count: 6, type: "SCALAR"}
        | .bufferViews[1] = {buffer: 0, byteOffset: 36, byteLength: 6}' >c.gltf
    refused c.gltf 'c.gltf: part of its geometry is missing' out-of-range
}

test_a_mirrored_instance_still_faces_outwards() {
    glb '{"mesh": 0, "scale": [-1, 1, 1]}' >a.glb
    encloses a.glb 1 1
}

test_content_outranks_the_extension() {
    glb '{"mesh": 0}' >a.obj
    collada '' '<node><instance_geometry url="#g"/></node>' >b.fbx
    tetrahedron c.glb
    exits 0 hullmark data info a.obj b.fbx c.glb <(gzip <a.obj) --json
    holds out 'map(.triangles) == [1, 1, 4, 1] and all(.max == [1, 2, 3])'
}

test_collada_keeps_its_axes_and_comes_in_metres() {
    collada '<unit meter="0.5"/><up_axis>Z_UP</up_axis>' \
        '<node><translate>0 0 4</translate><instance_geometry url="#g"/></node>' >a.dae
    exits 0 hullmark data info a.dae --json
    spans 0,0,2 0.5,1,3.5
}

test_what_other_programs_open_is_mended() {
    glb '{"mesh": 0}' 1022 >unpadded.glb
    collada '' '<node><instance_geometry url="#g"/></node>' >plain.dae
    iconv -t UTF-16 plain.dae >wide.dae
    local colour='<phong><emission><color> 0 0 0 1</color></emission></phong>'
    local effect="<effect id='e'><profile_COMMON><technique>$colour</technique></profile_COMMON></effect>"
    sed "s|</asset>|&<library_effects>$effect</library_effects>|" plain.dae >spaced.dae
    local controllers='<controller id="skin"><skin source="#morph"/></controller>'
    controllers+='<controller id="morph"><morph source="#g"/></controller>'
    collada '' '<node><instance_controller url="#skin"/></node>' |
        sed "s|</asset>|&<library_controllers>$controllers</library_controllers>|" >skinned.dae
    exits 0 hullmark data info unpadded.glb wide.dae spaced.dae skinned.dae --json
    holds out 'map([.triangles, .max]) == [range(4) | [1, [1, 2, 3]]]'
}

test_3ds_keeps_its_axes() {
    {
        integer 4 3 | chunk 0x0002
        {
            printf 'a\0'
            {
                { integer 2 3 && corners; } | chunk 0x4110
                { integer 2 1 && integer 4 0x10000 && integer 4 2; } | chunk 0x4120
            } | chunk 0x4100
        } | chunk 0x4000 | chunk 0x3D3D
    } | chunk 0x4D4D >unnamed
    exits 0 hullmark data info unnamed --json
    spans 0,0,0 1,2,3
}

test_fbx_keeps_its_axes() {
    cat >unnamed <<'END'
; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
    }
}
Objects: {
    Geometry: 1, "Geometry::a", "Mesh" {
        Vertices: *9 {
            a: 1,0,0,0,2,0,0,0,3
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::a", "Mesh" {
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,5,0
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
}
END
    exits 0 hullmark data info unnamed --json
    spans 0,5,0 1,7,3
}

test_bad_scenes_are_refused_with_a_cure() {
    glb '{"mesh": 0}' | head -c 500 >cut.glb || true
    refused cut.glb 'cut.glb: it ends at byte 500 of 1088' 'export it again'
    collada '' '<node>' >open.dae
    refused open.dae 'open.dae:13: bad XML'
    gltf '{"mesh": 0}' | sed 3,9d >cut.gltf
    refused cut.gltf 'cut.gltf:3: bad JSON'
    gltf '{"mesh": 0}' | jq '.extensionsUsed = ["KHR_mesh_quantization"]' >packed.gltf
    refused packed.gltf 'packed.gltf: it uses KHR_mesh_quantization' 'export it without'
    echo 'no scene' >a.FBX
    refused a.FBX 'a.FBX: assimp cannot read it as FBX'
    collada '' '<node/>' >bare.dae
    refused bare.dae 'bare.dae: its scene shows no mesh'
    echo 'version https://git-lfs.github.com/spec/v1' >pointer.glb
    refused pointer.glb 'git lfs pull'
}

test_a_node_that_holds_itself_does_not_take_us_down() {
    collada '' '<node><instance_node url="#n"/></node>' \
        '<node id="n"><instance_node url="#n"/></node>' >a.dae
    refused a.dae 'a.dae: a node holds itself' 'export it again'
}

test_samples_have_their_bounds() {
    local samples=$tests/../../shared/samples file low high
    [[ -f $samples/index.csv ]] || skip "no samples"
    awk -F, 'tolower($1) ~ /\.(glb|gltf|dae|fbx|3ds|urdf)$/ {
        print $1, $7 "," $8 "," $9, $10 "," $11 "," $12
    }' "$samples/index.csv" >expected
    [[ -s expected ]] || fail "the index lists nothing"
    while read -r file low high; do
        exits 0 hullmark data info "$samples/$file" --json
        # assimp keeps vertices in single precision.
        spans "$low" "$high" "3e-7 * ([$low, $high] | map(fabs) | max)"
    done <expected
}

run_tests
