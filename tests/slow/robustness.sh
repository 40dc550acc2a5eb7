#!/usr/bin/env bash
# The drills at full length.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

test_gjk_fails_none_of_a_million_degenerate_pairs() {
    exits 0 hullmark run --task distance --module gjk --input drill:all:n=100000 --out run
    holds run/cases.jsonl 'all(.status == "ok") and (map(.tally.ok) | add) >= 1000000'
}

test_the_mesh_trees_fail_none_of_a_million_degenerate_pairs() {
    exits 0 hullmark run --task collide --module bvh --module tree --input drill:all:n=120000 --out run
    holds run/cases.jsonl 'all(.status == "ok") and (map(.tally.ok) | add) >= 2000000'
}

test_solve_repeats_every_failure_of_a_peer() {
    local status command
    exits 0 hullmark run robustness --out run
    jq -r '.examples // {} | to_entries[] | "\(.key) \(.value.command)"' run/cases.jsonl >commands
    [[ -s commands ]] || skip "no peer is built"
    while read -r status command; do
        (cd run && eval "$command --json" 2>/dev/null) >out
        holds out 'map(.status) != ["ok"]' || fail "no longer $status: $command"
    done <commands
}

run_tests
