#!/usr/bin/env bash
# Terminals, missing programs and full disks.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

test_progress_is_a_bar_on_a_terminal_and_lines_elsewhere() {
    local command=("$build/hullmark" run --input gen:ball:n=9 --module aabb --rounds 2)
    exits 0 "${command[@]}"
    contains err 'round 2 of 2, 1 case: 50% done'
    lacks err $'\r'
    lacks out 'round 2 of 2'
    command -v script >/dev/null || skip "script is not installed"
    TERM=xterm SHELL=$BASH exits 0 script -qec "${command[*]@Q}" /dev/null </dev/null
    contains out $'\r\e[K[##########          ]  50%  round 2 of 2  fit/aabb'
}

test_without_gnuplot_the_measurements_are_kept() {
    exits 3 env PATH="$PWD" "$build/hullmark" run --input gen:ball:n=9 --module aabb --rounds 1 --out run
    contains err gnuplot
    contains err 'hullmark report run'
    contains out aabb
    contains run/results.csv fit/aabb
    exits 0 hullmark report run
    contains run/report.html aabb
}

into_full() {
    "$@" >/dev/full
}

test_a_full_standard_output_loses_nothing() {
    exits 3 into_full hullmark list
    contains err 'standard output: cannot write'
    exits 3 into_full once --input gen:ball:n=9 --module aabb --json
    holds run/cases.jsonl '.[0].status == "ok"'
}

test_a_reader_that_leaves_early_costs_no_report() {
    open_unread_pipe
    if once --module aabb --module hull --input=gen:ball:n={10..39} >&4; then
        fail "the lost output went unnoticed"
    fi
    contains run/report.html aabb
}

# Runs in a mount namespace of its own, where `disk` is small.
fill_the_disk() {
    mount -t tmpfs -o size=2m tmpfs disk || skip "mounting is not allowed here"
    head -c $((2048 - 16))K /dev/zero >disk/ballast
    exits 3 hullmark run --input gen:ball:n=9 --module aabb --rounds 60 --out disk/run
    contains err 'the disk is full'
    contains err 'hullmark run --resume --out disk/run'
    head -n -1 disk/run/rounds.jsonl >journal
    [[ -s journal && -z $(find disk -name '*.part') ]]
    rm disk/ballast
    exits 0 hullmark run --resume --out disk/run
    cmp -n "$(wc -c <journal)" journal disk/run/rounds.jsonl
    holds disk/run/rounds.jsonl 'map(.round) == [range(60)]'
}

test_a_full_disk_stops_the_run_until_there_is_room() {
    unshare -rm true || skip "mounting is not allowed here"
    mkdir disk
    build=$build unshare -rm bash -ec "$(declare -f); fill_the_disk"
}

test_a_journal_that_cannot_grow_stops_the_run_until_it_can() {
    exits 3 prlimit --fsize=32768 "$build/hullmark" run --input gen:ball:n=9 --module aabb --rounds 120 --out run
    contains err 'run/rounds.jsonl: cannot write'
    head -n -1 run/rounds.jsonl >journal
    exits 0 hullmark run --resume --out run
    cmp -n "$(wc -c <journal)" journal run/rounds.jsonl
    holds run/rounds.jsonl 'map(.round) == [range(120)]'
}

run_tests
