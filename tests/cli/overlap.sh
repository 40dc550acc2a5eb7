#!/usr/bin/env bash
# The task `overlap`, end to end: its answers, its metrics and its pictures.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

ours='map(select(.peer | not))'

test_bodies_that_only_touch_overlap_in_every_proxy() {
    local pair
    for pair in collide-boxes-touching-faces-X.obj collide-coplanar-overlap-X.obj convex-utm-overlap-X.xyz; do
        exits 0 hullmark solve overlap "$tests/hard-inputs/${pair/X/a}" "$tests/hard-inputs/${pair/X/b}" --json
        holds out "all(.status | IN(\"ok\", \"skipped\")) and ($ours | length > 5 and all(.overlap == true))"
    done
}

test_a_point_beside_a_tetrahedron_is_in_its_box_but_not_in_its_hull() {
    tetrahedron 1 >a.xyz
    echo 0.9 0.9 0.9 >b.xyz
    exits 0 hullmark solve overlap a.xyz b.xyz --json --module hull --module world-aabb \
        --module dop:k=6 --module dop:k=14
    holds out 'map(.overlap) == [false, true, true, false]'
}

test_the_hull_of_a_convex_body_raises_no_false_alarm() {
    exits 0 once --input gen:box:n=8 --input gen:frustum --set transform=nested --set motion=random \
        --module hull --module actor-obb --module world-aabb --set poses=1000
    holds run/cases.jsonl 'all(.status == "ok" and .task == "overlap" and .checked == .answered
        and (.metrics.touching | near(0.5; 0.1))
        and (.seconds / (.metrics.update_seconds + .metrics.test_seconds) | near(1; 1e-9)))'
    holds run/cases.jsonl 'map(.metrics.false_positives) | .[0] == 0 and .[1] > 0 and .[2] > .[1]'
    # The box is its own actor box, and this frustum fills 1.0101 thirds of its.
    holds run/cases.jsonl 'map(.metrics.tightness) | (.[0] | near(1; 1e-9))
        and (.[1] | near((1 + 1.0101 / 3) / 2; 1e-9)) and .[2] < .[1]'
    contains run/charts/overlap-trade-off-1.svg 'tightness'
    contains run/charts/overlap-trade-off-1.svg 'false positives'
    contains run/charts/overlap-actor-1.svg 'actor-obb: '
    contains run/charts/overlap-actor-1.svg 'world-aabb: '
    lacks run/charts/overlap-actor-1.svg 'hull: '
    contains out 'update time'
}

test_a_flat_body_is_measured_by_area() {
    printf '%s\n' '0 0 0' '2 0 0' '0 1 0' >flat.xyz
    exits 0 once --task overlap --input flat.xyz --input flat.xyz --set poses=1000 \
        --module hull --module actor-obb --module obb
    holds run/cases.jsonl 'map(.metrics.tightness * 1e6 | round) == [1e6, 5e5, 5e5]'
    [[ ! -e run/charts/overlap-actor-1.svg ]]
}

test_a_name_that_two_tasks_share_means_the_first_that_suits() {
    local inputs=(--input gen:box:n=8 --input gen:ball:n=9)
    exits 0 once "${inputs[@]}" --module aabb
    holds run/cases.jsonl 'map(.task) == ["fit", "fit"]'
    rm -r run
    exits 0 once "${inputs[@]}" --module aabb --set poses=1000
    holds run/cases.jsonl 'map(.task) == ["overlap"]'
}

run_tests
