#!/usr/bin/env bash
# What `data info` says of bad geometry.
# shellcheck source=../support/check.sh
. "$(dirname "$0")/../support/check.sh"

# info LINE...: describes a tetrahedron of volume 1 that has these lines in place of its last face.
info() {
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 2 0' 'v 0 0 3' 'f 1 3 2' 'f 1 2 4' 'f 2 3 4' "$@" >a.obj
    exits 0 hullmark data info a.obj --json
}

faults='[.duplicates, .degenerate_triangles, .open_edges, .non_manifold_edges, .misoriented_edges]'

test_a_sound_mesh_has_a_volume_and_no_faults() {
    info 'f 3 1 4'
    holds out "$faults"' == [0, 0, 0, 0, 0] and .components == 1 and .dimension == 3'
    holds out '(.volume | near(1; 1e-15)) and .why_no_volume == null'
}

test_coincident_vertices_count_as_one() {
    info 'v 0 0 3' 'f 3 1 5' 'f 4 5 1'
    holds out "$faults"' == [1, 1, 0, 0, 0] and .watertight and (.volume | near(1; 1e-15))'
}

test_an_open_mesh_has_no_volume_and_says_why() {
    info
    holds out "$faults"' == [0, 0, 3, 0, 0] and .volume == null'
    holds out '.why_no_volume == "the mesh is not watertight"'
}

test_a_flipped_triangle_has_no_volume_and_says_why() {
    info 'f 1 3 4'
    holds out "$faults"' == [0, 0, 0, 0, 3] and .watertight and .volume == null'
    contains out 'not wound consistently'
}

test_a_fin_and_a_stray_needle_are_counted() {
    info 'f 3 1 4' 'v -1 -1 0' 'f 1 4 5' 'v 7 7 7' 'v 8 8 8' 'v 9 9 9' 'f 6 7 8'
    holds out "$faults"' == [0, 1, 5, 1, 0] and .components == 2'
}

test_a_cloud_has_a_dimension_and_nothing_of_a_mesh() {
    printf '0.1 0.2 0.3\n0.2 0.4 0.6\n0.3 0.6 0.9\n0.1 0.2 0.3\nnan 0 0\n' >a.xyz
    exits 0 hullmark data info a.xyz --json
    holds out "$faults"' == [1, null, null, null, null] and .dimension == 1 and .dropped == 1'
}

test_real_meshes_have_their_published_volumes() {
    hullmark data info real:bunny real:elephant --json >out || skip "the catalog is not installed"
    holds out '(.[0].volume | near(1.59981461246; 1e-10)) and (.[1].volume | near(0.0462012347261; 1e-12))'
}

run_tests
