# shellcheck shell=bash
# What the scripts of this folder share.
# shellcheck source=tests/support/check.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/check.sh"

# with PLUGIN ARGUMENT...: hullmark, with one of the tests' plug-ins.
with() {
    hullmark "${@:2}" --plugin "$build/tests/cli/$1.so"
}

# once ARGUMENT...: a run of one round, in the folder `run`.
once() {
    hullmark run --rounds 1 --out run "$@"
}

# ids_are ID...: the run's cases, in order.
ids_are() {
    diff <(jq -r .id run/cases.jsonl) <(printf '%s\n' "$@")
}

# verdicts: each line of standard input is a case's label, its status and part of its message.
verdicts() {
    local label status message
    while read -r label status message; do
        holds run/cases.jsonl "map(select(.label == \"$label\")) | length == 1 and
            all(.status == \"$status\" and (.message // \"\" | contains(\"$message\")))"
    done
    holds run/cases.jsonl 'map(select(.status != "ok")) | all(.message != null and .message != ""
        and ([.seconds, .seconds_low, .seconds_high, .setup_seconds, .fps] | unique) == [null]
        and .rounds == [] and .metrics == {})'
    holds run/cases.jsonl 'all((.status | IN("ok", "unsupported", "skipped")) == (.kept == null))'
}

# refuses TEXT COMMAND...: it is bad usage, says so, and starts no run.
refuses() {
    exits 2 "${@:2}"
    contains err "$1"
    [[ ! -e run && ! -e results ]] || fail "a run was started: ${*:2}"
}

# tetrahedron SIZE: its four points, as XYZ.
tetrahedron() {
    printf '%s\n' "0 0 0" "$1 0 0" "0 $1 0" "0 0 $1"
}

# Opens descriptor 4 on a pipe whose reader has gone.
open_unread_pipe() {
    mkfifo pipe
    exec 5<>pipe # A reader, only so that opening the writer does not block.
    exec 4>pipe 5<&-
}
