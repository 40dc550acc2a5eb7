#!/usr/bin/env bash
# The scoreboard counts every way to fail, and keeps an input that repeats each.
# shellcheck source=tests/cli/support.sh
# shellcheck disable=SC2016 # The variables are jq's.
source "$(dirname "$0")/support.sh"

# drill INPUT ARGUMENT...: a run in the folder `run`, with the faulty modules to hand.
drill() {
    with drill_faults run --task distance --out run --input "$@"
}

# Each kept command ends as its problem did.
failures_repeat() {
    local status command
    jq -r '.examples // {} | to_entries[] | "\(.key) \(.value.command)"' run/cases.jsonl >commands
    [[ -s commands ]] || fail "nothing was kept"
    while read -r status command; do
        (cd run && eval "$command --json") >out 2>err || true
        holds out 'map(.status) == [$status]' --arg status "$status"
    done <commands
}

test_ours_fail_none_of_a_sample() {
    exits 0 hullmark run robustness --module gjk --module gjk-scan --input drill:all:n=500 --out run
    holds run/cases.jsonl 'length >= 33 and all(.status == "ok" and .tally.ok == 500 and
        .examples == {} and .seconds == null)'
    holds run/cases.jsonl '["parallel", "touching", "coincident", "flat", "point-like", "tiny",
        "huge", "far"] - map(.drill) == []'
    [[ $(wc -l <run/rounds.jsonl) == $(wc -l <run/cases.jsonl) ]] || fail "a drill was run twice"
    contains out 'gjk failed none of 5,500 problems.'
    lacks run/report.html 'The run stopped'
}

test_each_failure_costs_one_problem_and_is_kept() {
    exits 1 drill drill:parallel:n=40 --set budget=0.05 \
        --module={gives_up,off_the_hull,spins,crashes,exits,declines}
    holds run/cases.jsonl 'map(.status) == ["gave_up", "wrong", "timeout", "crashed", "crashed", "ok"]'
    holds run/cases.jsonl '.[0].tally.gave_up as $spoilt | $spoilt > 1 and $spoilt < 20 and
        all(.tally.ok == 40 - $spoilt and (.tally | add) == 40) and
        (.[:5] | all(.tally[.status] == $spoilt)) and .[5].tally.unsupported == $spoilt'
    holds run/cases.jsonl '[.[].examples[] | [.problem, .kept]] | length == 5 and (unique | length) == 1'
    local count file
    count=$(jq -s '.[0].tally.gave_up' run/cases.jsonl)
    grep -qE "^  parallel +40 +0 +0 +$count +0 +0$" out || fail "no row has the hangs: $(cat out)"
    for file in out run/report.html; do
        contains $file "$count hung"
        contains $file "$(jq -rs '.[3].examples.crashed.command' run/cases.jsonl)"
    done
    contains run/charts/distance-failures-1.svg 'crashes'
    failures_repeat
}

test_wrong_distances_and_depths_are_caught_as_solve_catches_them() {
    exits 1 drill drill:parallel:n=40 --input drill:deep:n=40 --input drill:tiny:n=40 \
        --module={not_least,no_depth}
    holds run/cases.jsonl 'length == 6 and all(.tally.wrong > 0)'
    failures_repeat
}

test_a_hang_that_takes_no_processor_time_is_a_timeout_too() {
    exits 1 drill drill:parallel:n=12 --module={gives_up,sleeps} --timeout 1
    holds run/cases.jsonl '.[0].tally.gave_up > 0 and .[1].tally.timeout == .[0].tally.gave_up'
}

test_no_problem_is_lost_between_workers() {
    exits 1 drill drill:flat:n=1100 --module={gives_up,exits}
    holds run/cases.jsonl 'all((.tally | add) == 1100) and .[0].tally.ok == .[1].tally.ok'
}

test_a_peers_failures_are_no_finding() {
    exits 0 drill drill:touching:n=40 --module crashing_peer
    holds run/cases.jsonl '.[0].status == "crashed"'
}

test_the_seed_chooses_the_problems() {
    local seed
    for seed in 1 1 2; do
        rm -rf run
        exits 1 drill drill:touching:n=40 --module gives_up --seed $seed
        jq -c .examples.gave_up.kept run/cases.jsonl >>kept.jsonl
    done
    holds kept.jsonl '.[0] == .[1] and .[0] != .[2]'
}

test_drills_and_times_share_a_run_that_resumes() {
    exits 0 once --task distance --module gjk --module kdtree --input drill:flat:n=9 \
        --input=gen:ball:n={8,9} --set budget=0.05
    exits 0 hullmark run --resume --out run --rounds 2
    holds run/cases.jsonl 'map([.drill, .status, .tally.ok, (.rounds | length)]) ==
        [["flat", "ok", 9, 0], ["flat", "unsupported", null, 0], [null, "ok", null, 2], [null, "ok", null, 2]]'
    contains out 'the known answers are distances between hulls'
    contains out 'measuring hulls'
}

test_bad_drills_are_refused() {
    refuses "did you mean 'flat'" once --task distance --input drill:flatt
    refuses 'drill:flat:n=0' once --task distance --input drill:flat:n=0
    refuses 'the task fit has no drills' once --task fit --input drill:all
    refuses 'is many problems' hullmark solve distance drill:flat drill:flat
}

run_tests
