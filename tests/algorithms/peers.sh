#!/usr/bin/env bash
# The adapters set their libraries up rightly for hard bodies.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

needs_peer() {
    hullmark list modules --json | jq -e --arg name "$1" 'any(.name == $name and .available)' >/dev/null ||
        skip "the peer $1 is not built"
}

test_qhull_calls_a_point_a_line_and_a_plane_unsupported() {
    needs_peer qhull
    printf '1 2 3\n%.0s' {1..9} >point.xyz
    printf '%s 0 0\n' {1..9} >line.xyz
    for body in point.xyz line.xyz "$tests/hard-inputs/fit-flat-tilted-circle.xyz"; do
        exits 0 hullmark solve fit "$body" --module qhull --module hull --json
        holds out '.[] | select(.peer) | .status == "unsupported"'
    done
}

test_fit_peers_are_right_on_lattices_and_at_extreme_scales() {
    needs_peer qhull
    needs_peer eigen-pca
    for body in cube-lattice-rotated cospherical-lattice nanometre-box utm-crate; do
        exits 0 hullmark solve fit "$tests/hard-inputs/fit-$body.xyz" \
            --module qhull --module eigen-pca --json
        holds out 'map(.status) == ["ok", "ok"]'
    done
}

# right_on_hard_bodies MODULE
right_on_hard_bodies() {
    printf '%s 0 0\n' {1..9} >line.xyz
    printf '%s 0\n' {0,1,3}' '{0,2,5} >plane.xyz
    printf '%s\n' {0,1e17}' '{0,2e17}' '{0,5e16} >huge.xyz
    for body in *.xyz "$tests"/hard-inputs/fit-*.xyz; do
        exits 0 hullmark solve fit "$body" --module "$1" --module aabb --json
        holds out 'map(.status) == ["ok", "ok"]'
    done
}

test_fcl_fits_the_principal_box() {
    needs_peer fcl-obb
    right_on_hard_bodies fcl-obb
    for count in 6 500; do
        exits 0 hullmark solve fit gen:cluster:n=$count --module obb-pca --module fcl-obb --json
        holds out '.[1].volume / .[0].volume | near(1; 1e-9)'
    done
}

test_cgal_finds_the_box_of_a_turned_cube() {
    needs_peer cgal-obb
    right_on_hard_bodies cgal-obb
    exits 0 hullmark solve fit "$tests/hard-inputs/fit-cube-lattice-rotated.xyz" --module cgal-obb --json
    holds out '.[0].tightness | near(1; 1e-6)'
    printf '%s\n' '0 0 0' '1 0 0' '0 1 0' >three.xyz
    exits 0 hullmark solve fit three.xyz --module aabb --module cgal-obb --json
    holds out 'map(.status) == ["ok", "unsupported"]'
}

test_cgal_builds_the_hull_of_hard_bodies_and_of_a_machine_part() {
    needs_peer cgal-hull
    right_on_hard_bodies cgal-hull
    hullmark data info real:fandisk >/dev/null || skip "the fandisk is not installed"
    exits 0 hullmark solve fit real:fandisk --module cgal-hull --json
    holds out '.[0] | .status == "ok" and (.tightness | near(1; 1e-12))'
}

test_cgal_finds_the_least_sphere() {
    needs_peer cgal-sphere
    right_on_hard_bodies cgal-sphere
}

test_ann_keeps_a_millimetre_gap_on_a_survey_grid() {
    needs_peer ann
    exits 0 hullmark solve distance "$tests"/hard-inputs/cloud-utm-millimetre-gap-{a,b}.xyz \
        --module ann --module ann:bounded=0 --json
    holds out 'length == 2 and all(.distance | near(0.007; 1e-9))'
}

# right_on_hulls MODULE: on a hull that is scanned and one that is climbed, and in a known depth.
right_on_hulls() {
    needs_peer "$1"
    printf '%s\n' '[a]' 'task = distance' "modules = $1" 'contact = apart near overlapping' \
        'inputs = gen:ellipsoid:n=12 gen:ellipsoid:n=300:seed=2' 'budget = 0.01' >suite.ini
    exits 0 hullmark run suite.ini --rounds 1 --out run
    holds run/cases.jsonl 'length == 3 and all(.status == "ok" and .measures == "hulls")'
    printf '%s\n' {0,2}' '{0,2}' '{0,2} >cube.xyz
    printf '%s\n' '1.1 0.9 1.75' '0 0.1 3' '2 0.2 3.1' '1 2 3.2' >spike.xyz
    exits 0 hullmark solve distance cube.xyz spike.xyz --module "$1" --json
    holds out '.[0] | (.distance | near(-0.25; 1e-6)) and (.normal[2] | near(1; 1e-6)) and
        (.point_b[2] | near(1.75; 1e-6))'
}

test_coal_measures_hulls() { right_on_hulls coal; }
test_fcl_measures_hulls() { right_on_hulls fcl; }
test_bullet_measures_hulls() { right_on_hulls bullet; }

test_libccd_tells_whether_scanned_and_climbed_hulls_meet() {
    needs_peer libccd
    exits 0 hullmark run --task overlap --module libccd --rounds 1 --out run \
        --input gen:ellipsoid:n=12 --input gen:ellipsoid:n=300:seed=2
    holds run/cases.jsonl 'map(.status) == ["ok"]'
}

test_nanoflann_finds_the_closest_pair_whichever_cloud_is_larger() {
    needs_peer nanoflann
    exits 0 hullmark solve distance "$tests"/hard-inputs/cloud-utm-millimetre-gap-{a,b}.xyz \
        --module nanoflann --module dual-tree --json
    holds out 'length == 2 and all(.distance | near(0.007; 1e-9))'
    exits 0 hullmark run --module nanoflann --module dual-tree --rounds 1 --out run \
        --input=gen:ball:n={200,30,30,200} --set motion=random
    holds run/cases.jsonl 'length == 4 and all(.status == "ok")'
}

# right_on_meshes LIBRARY: with each of its volumes, rigid, refitted and rebuilt.
right_on_meshes() {
    needs_peer "$1-mesh"
    local inputs='inputs = gen:torus:n=100 gen:ellipsoid:n=50'
    printf '%s\n' '[a]' 'task = collide' "modules = $1 $1:volume=obbrss:refit=0" "$inputs" \
        'contacts = first all' 'deform = 0 0.3' 'budget = 0.01' \
        '[b]' 'task = distance' "modules = $1-mesh $1-mesh:volume=obbrss" "$inputs" 'budget = 0.01' >suite.ini
    exits 0 hullmark run suite.ini --rounds 1 --out run
    holds run/cases.jsonl 'length == 10 and all(.status == "ok")'
}

test_coal_takes_meshes() { right_on_meshes coal; }
test_fcl_takes_meshes() { right_on_meshes fcl; }

run_tests
