#!/usr/bin/env bash
# The task `ray`, end to end: its answers, its judge, its settings and its workloads.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

box=$tests/hard-inputs/ray-along-box-top-face.obj # From 2,-1,0.25 to 4,2,1.75.
ours='map(select(.peer | not))'

test_the_hard_inputs_get_their_known_answers() {
    local cases each
    mapfile -t cases < <(jq -c '.. | objects | select(.task == "ray")' "$tests/hard-inputs/cases.json")
    ((${#cases[@]} >= 3))
    for each in "${cases[@]}"; do
        exits 0 hullmark solve ray "$tests/hard-inputs/$(jq -r '.inputs[0]' <<<"$each")" --json \
            --set "origin=$(jq -r '.args.origin | join(",")' <<<"$each")" \
            --set "direction=$(jq -r '.args.direction | join(",")' <<<"$each")"
        holds out "all(.status | IN(\"ok\", \"skipped\")) and ($ours | length == 6 and
            all(.hit == \$case.expect.hit and (.t | near(\$case.expect.t; \$case.tolerance))))" \
            --argjson case "$each"
    done
}

test_t_is_in_lengths_of_the_direction_and_a_miss_has_none() {
    exits 0 hullmark solve ray "$box" --set origin=2.5,-0.5,5.75 --set direction=0,0,-8 --json
    holds out "$ours | all(.hit and .t == 0.5 and .triangle == 10)"
    exits 0 hullmark solve ray "$box" --set origin=2.5,-0.5,5.75 --set direction=0,0,8 --json
    holds out "$ours | all(.status == \"ok\" and .hit == false and .t == null and .triangle == null)"
}

# judged ORIGIN DIRECTION MODULE=TEXT...: each module's message holds the text, or it is ok.
judged() {
    local pair
    for pair in "${@:3}"; do
        with ray_faults solve ray "$box" --set "origin=$1" --set "direction=$2" \
            --module "${pair%%=*}" >out || true
        contains out "${pair#*=}"
    done
}

test_the_judge_finds_each_fault() {
    judged 2.5,-0.5,5.75 0,0,-2 'right=: ok' 'mute=wrong: t is' 'any-hit=: ok' \
        'blind=wrong: it misses, but the ray hits at t = 2' \
        'late=wrong: triangle 10 is at t = 2, not 2.0000002' \
        'unscaled=wrong: triangle 10 is at t = 2, not 4' \
        'misnamed=wrong: the ray misses triangle 0' 'unheard-of=wrong: there is no triangle 99' \
        'leaky=wrong: the first hit is at t = 2, not 2.75'
}

test_only_a_peer_may_round_a_ray_that_grazes() {
    judged 0,0,1.75 1,0,0 'high=wrong: it misses' 'high-peer=: ok'
    judged 0,0,1.7500000000001 1,0,0 'low=wrong: the ray misses triangle' 'low-peer=: ok'
    judged 3,0,1.75 0,0,-1 'low=wrong: the first hit is at t = 0' 'low-peer=: ok'
}

test_not_even_a_peer_may_slip_through_an_edge() {
    judged 3,0.5,5 0,0,-1 'leaky-peer=wrong: the first hit' 'blind-peer=wrong: it misses'
}

test_a_wrong_ray_of_a_run_can_be_solved_again() {
    exits 1 with ray_faults run --rounds 1 --out run --input "$box" --module leaky --set count=50
    local ray
    read -ra ray < <(jq -r '.message | capture("for (?<ray>[^:]*)").ray' run/cases.jsonl)
    exits 1 with ray_faults solve ray "$box" --module leaky --set "${ray[0]}" --set "${ray[1]}"
    contains out 'leaky: wrong'
}

test_a_ray_that_is_none_is_bad_usage() {
    refuses 'needs an origin and a direction' hullmark solve ray "$box" --set direction=0,0,1
    refuses 'the direction is zero' hullmark solve ray "$box" --set origin=0,0,5 --set direction=0,0,0
    refuses 'the direction is zero' once --task ray --input "$box" --set direction=0,0,0
    refuses 'three numbers' hullmark solve ray "$box" --set origin=0,5 --set direction=0,0,1
}

test_rays_are_cast_only_when_they_are_asked_for() {
    exits 0 once --input "$box" --set budget=0.001
    holds run/cases.jsonl 'all(.task != "ray")'
    rm -r run
    exits 0 once --input "$box" --set budget=0.001 --set rays=camera
    holds run/cases.jsonl 'any(.task == "ray")'
}

test_a_cloud_is_unsupported() {
    tetrahedron 1 >cloud.xyz
    exits 2 hullmark solve ray cloud.xyz --set origin=0,0,5 --set direction=0,0,-1 --json
    holds out "$ours | length == 6 and all(.status == \"unsupported\" and (.message | test(\"no triangles\")))"
}

test_a_run_makes_its_own_rays_and_a_slow_module_takes_a_part() {
    printf '%s\n' '[rays]' 'task = ray' 'modules = naive bvh' 'inputs = gen:sphere:n=2000' \
        'rays = random camera' 'count = 4000' 'budget = 0.02' >rays.ini
    exits 0 once rays.ini
    holds run/cases.jsonl 'length == 4 and all(.status == "ok" and .checked == .answered
        and .setup_seconds >= 0 and .peak_bytes > 0 and .metrics.triangle_tests > 0)'
    holds run/cases.jsonl 'map(select(.module == "naive")) | all(.answered < 4000)'
    holds run/cases.jsonl 'map(select(.module == "bvh")) | all(.metrics.hits > 0.2 and .metrics.hits < 0.9)'
}

test_a_run_keeps_to_a_given_origin_or_direction() {
    # Every ray from within the box hits it, as does every one through it along an axis.
    printf '%s\n' '[within]' 'task = ray' 'modules = bvh' "inputs = $box" 'count = 100' \
        'rays = random camera' 'origin = 3,0.5,1.25' \
        '[parallel]' 'task = ray' 'modules = bvh' "inputs = $box" 'count = 100' \
        'rays = random camera' 'direction = 0,0,-2' >rays.ini
    exits 0 once rays.ini
    holds run/cases.jsonl 'length == 4 and all(.metrics.hits == 1)'
    holds run/cases.jsonl '.[0].id | endswith("/count=100:origin=3,0.5,1.25/threads=1")'
}

test_the_drills_pass_our_modules_and_catch_a_leak() {
    exits 0 once --task ray --input drill:all:n=30
    holds run/cases.jsonl "$ours | length == 48 and all(.status == \"ok\")"
    rm -r run
    exits 1 with ray_faults run --out run --module leaky --input drill:shared-edge:n=30
    holds run/cases.jsonl '.[0].tally.wrong == 30'
}

run_tests
