#!/usr/bin/env bash
# Large inputs and long sweeps.
# shellcheck source=../support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_the_speed_suite_is_right_and_ten_million_points_need_little_more_than_their_own_memory() {
    exits 0 hullmark run speed --rounds 1 --out run
    holds run/cases.jsonl 'all(.status == "ok" or .peer and .status == "wrong")'
    holds run/cases.jsonl 'map(select(.points == [1e7])) | length == 4 and all(.peak_bytes < 2.5 * 24e7)'
}

test_two_threads_give_the_answers_of_one_on_a_million_points() {
    local threads
    for threads in 1 2; do
        hullmark solve fit gen:cube:n=1e6 --threads $threads --json >"fit-$threads.json"
        hullmark solve distance gen:torus:n=3e5 gen:ellipsoid:n=1e4:a=0.2:b=0.2:c=0.3 \
            --threads $threads --json >"distance-$threads.json"
    done
    cmp fit-1.json fit-2.json
    cmp distance-1.json distance-2.json
}

test_every_motion_and_contact_is_answered_rightly_on_real_models() {
    cat >suite.ini <<'END'
[all]
task = distance
inputs = real:bunny real:elephant real:fandisk real:blade real:plane real:anchor real:radar real:kitten
motion = smooth random
contact = apart near overlapping
END
    exits 0 hullmark run suite.ini --rounds 1 --out run
    holds run/cases.jsonl 'map(select(.module == "gjk")) | length == 24 and all(.status == "ok")'
}

test_the_algorithms_hold_over_more_seeds() {
    local area
    for area in collide fit hull gjk distance; do
        HULLMARK_TEST_EFFORT=3 "$build/tests/test-algorithms-$area"
    done
}

test_large_flat_and_lattice_bodies_are_checked() {
    awk 'BEGIN { for (i = 0; i < 700; i++) for (j = 0; j < 700; j++) print i, j, 3 * i - j }' >grid.xyz
    awk 'BEGIN { for (i = 0; i < 5e4; i++) printf "%.17g %.17g\n", cos(i / 8e3), sin(i / 8e3) }' >arc.xyz
    exits 0 hullmark solve fit grid.xyz --module hull --json
    holds out '.[0] | .dimension == 2 and (.shape.vertices | length) == 4'
    exits 0 hullmark solve fit arc.xyz --module hull --json
    holds out '.[0] | .dimension == 2 and (.shape.vertices | length) == 5e4'
}

test_every_kind_of_tree_is_right_and_charted_in_the_suite_meshes() {
    exits 0 hullmark run meshes --task collide --rounds 1 --out run
    holds run/cases.jsonl 'all(.status == "ok" or .module == "naive" and .status == "unsupported")'
    ls run/charts/collide-{gap-{time,volumes,triangles},scaling,size-{volumes,triangles},bend-time}-1.svg
}

# The peak is the whole worker's, so it counts the mesh itself too.
test_five_million_triangles_build_within_200_bytes_each() {
    exits 0 hullmark run --task collide --module bvh --input gen:torus:n=2.5e6 --input gen:sphere:n=100 \
        --set scene=flight --rounds 1 --out run
    holds run/run.json '[.inputs[].triangles] | max >= 5e6'
    holds run/cases.jsonl '.[0] | .status == "ok" and .metrics.touching > 0 and .peak_bytes < 200 * 5e6'
}

test_reading_ten_times_the_points_takes_about_ten_times_the_time_and_memory() {
    local points
    for points in 5e5 5e6; do
        "$build/tests/speed/read-speed" . $points cloud.xyz cloud.ply mesh.stl | tail -n +2 >$points.txt
    done
    # The last two of the nine columns are the time and the memory for each point.
    paste 5e5.txt 5e6.txt |
        awk '{ print } $17 > 3 * $8 || $18 > 1.2 * $9 { bad = 1 } END { exit bad || NR != 3 }'
}

run_tests
