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
