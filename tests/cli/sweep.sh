#!/usr/bin/env bash
# The task `sweep`, end to end: its answers, its judge, its metrics and its charts.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

ours=(--module advance --module advance-hull --module steps)

# wall_and_dart GAP: a wall in the plane z = 0, and a small triangle whose tip is GAP above it.
wall_and_dart() {
    printf '%s\n' 'v -9 -9 0' 'v 9 -9 0' 'v 9 9 0' 'v -9 9 0' 'f 1 2 3 4' >wall.obj
    printf '%s\n' "v 1 2 $1" 'v 1.25 2 1.5' 'v 0.75 2 1.5' 'f 1 2 3' >dart.obj
}

test_solve_gives_the_time_point_and_normal_that_steps_pass() {
    wall_and_dart 1
    exits 0 hullmark solve sweep wall.obj dart.obj --set move_b=100,0,-90 --set move_a=0,0,10 \
        "${ours[@]}" --json
    holds out 'map(.measures) == ["surfaces", "hulls", "surfaces"] and all(.status == "ok")'
    holds out '.[:2] | all(.hit and .proven and (.time | near(0.01; 1e-11)) and
        ([.point, [2, 2, 0.1]], [.normal, [0, 0, 1]] | transpose | all(.[0] - .[1] | near(0; 1e-9))))'
    holds out '.[2] | [.hit, .proven, .time, .point, .normal] == [false, false, null, null, null]'
}

test_a_body_turns_about_the_centre_of_its_box() {
    wall_and_dart 1
    # The wall rises to the tip, which is 2 from its axis and 1 above it.
    exits 0 hullmark solve sweep wall.obj dart.obj --set turn_a=100,0,0 "${ours[@]}" --json
    holds out '.[:2] | all(.time | near((0.5 | atan) / 100; 1e-11))'
}

test_a_slide_a_hair_from_the_wall_is_proven_clear() {
    wall_and_dart 1e-9
    exits 0 hullmark solve sweep wall.obj dart.obj --set move_b=-7,3,0 --set turn_b=0,0,20 \
        "${ours[@]}" --json
    holds out 'all(.status == "ok" and .hit == false and .proven)'
}

test_bodies_at_rest_touch_at_once_or_never() {
    local gap
    for gap in -1 0 1; do
        wall_and_dart "$gap"
        exits 0 hullmark solve sweep wall.obj dart.obj "${ours[@]}" --json
        holds out "all(.proven and .hit == ($gap <= 0) and (.time // 0) == 0)"
    done
}

test_a_cloud_has_a_hull_but_no_surface() {
    tetrahedron 1 >a.xyz
    exits 0 hullmark solve sweep a.xyz a.xyz "${ours[@]}" --json
    holds out 'map(.status) == ["unsupported", "ok", "unsupported"]'
}

test_settings_that_make_no_question_are_refused() {
    local inputs=(gen:box gen:box)
    refuses 'the most is 1000' hullmark solve sweep "${inputs[@]}" --set turn_a=900,900,0
    refuses 'is for solve' hullmark run --task sweep "${inputs[@]/#/--input=}" --set move_b=1,0,0
}

test_a_move_too_long_to_time_is_unsupported() {
    wall_and_dart 1
    exits 2 hullmark solve sweep wall.obj dart.obj --set move_b=1e30,0,0 "${ours[@]}" --json
    holds out 'all(.status == "unsupported" and (.message | contains("shorten the move")))'
}

test_steps_miss_more_as_the_speed_grows() {
    wall_and_dart 1
    local speed
    for speed in 1 300; do
        printf '%s\n' "[$speed]" 'task = sweep' 'modules = advance steps' 'budget = 10' \
            'inputs = wall.obj dart.obj' 'scenario = wall' "speed = $speed"
    done >speeds.ini
    exits 0 once speeds.ini
    holds run/cases.jsonl 'all(.status == "ok" and .checked >= 64 and .checked < .answered)'
    holds run/cases.jsonl 'map(select(.module == "advance").metrics) |
        all(.misses == 0 and .lateness == 0 and .hits > 0.2 and .hits < 0.8)'
    holds run/cases.jsonl 'map(select(.module == "steps").metrics) |
        .[0].misses < 0.1 and .[1].misses > 0.7 and (.[0].lateness | near(1 / 32; 0.01))'
    contains run/charts/sweep-misses-1.svg 'steps:n=16'
}

test_wrong_impacts_are_caught() {
    exits 1 with sweep_faults run --task sweep --input gen:box:n=8 --input gen:frustum --rounds 1 \
        --set budget=10 --out run --module={unset,blind,admittedly_blind,early,beside}{,_hull} \
        --module={reversed_normal,no_normal,last}{,_hull}
    local name message
    while read -r name message; do
        holds run/cases.jsonl "map(select(.module | IN(\"$name\", \"${name}_hull\"))) | length == 2
            and all(.status == \"wrong\" and (.message | test(\"$message\")))"
    done <<'END'
unset never set
blind finds no contact
early the point is not
beside the point is not
reversed_normal does not lead from A to B
no_normal not a unit vector
last already touch
END
    holds run/cases.jsonl 'map(select(.status == "ok").metrics.misses) == [1, 1]'
}

run_tests
