#!/usr/bin/env bash
# A folder as an input.
# shellcheck source=tests/datasets/scenes/support.sh
source "$(dirname "$0")/support.sh"

test_a_folder_is_its_models_in_a_fixed_order() {
    for name in b.obj Z.OBJ a.obj .hidden.obj below/c.obj folder.obj/d.obj; do
        tetrahedron "models/$name"
    done
    echo '1 2 3' >models/README.md
    mkfifo models/pipe.ply
    hullmark data import gen:ball:n=5 -o models/c.h5
    exits 0 hullmark data info models/ --json
    holds out 'map(.input) == ["models/Z.OBJ", "models/a.obj", "models/b.obj", "models/c.h5:/gen:ball:n=5"]'
    [[ ! -s err ]] || fail "$(cat err)"
}

test_a_bad_file_is_reported_and_the_rest_go_on() {
    tetrahedron models/b.obj
    echo 'v 1 2 x' >models/a.obj
    exits 0 hullmark data info models --json
    holds out '.name == "b.obj"'
    contains err 'left out models/a.obj:1'
    rm models/b.obj
    refused models 'left out models/a.obj:1' 'models: the folder holds no file'
}

test_gzipped_files_count() {
    tetrahedron models/a.obj
    echo '<robot><link name="b"><collision><geometry><mesh filename="a.obj.gz"/></geometry>
        </collision></link></robot>' >models/b.urdf
    gzip models/*
    exits 0 hullmark data info models --json
    holds out 'map([.name, .triangles]) == [["a.obj.gz", 4], ["b.urdf.gz:/b", 4]]'
}

test_the_buffer_of_a_scene_is_not_a_scan() {
    tetrahedron models/a.obj
    touch models/b.gltf
    head -c 64 /dev/zero >models/b.bin
    exits 0 hullmark data info models --json
    holds out '.name == "a.obj"'
    lacks err b.bin
}

test_a_file_of_an_input_folder_is_never_overwritten() {
    tetrahedron models/a.obj
    exits 2 hullmark data export models -o models/a.obj
    contains err 'also an input'
    exits 0 hullmark data import models -o models/all.h5
    exits 2 hullmark data import models -o models/all.h5
}

test_solve_asks_which_file_is_meant() {
    tetrahedron models/a.obj
    tetrahedron models/b.obj
    exits 2 hullmark solve fit models
    contains err 'such as models/a.obj or models/b.obj'
}

run_tests
