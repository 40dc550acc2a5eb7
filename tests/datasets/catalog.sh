#!/usr/bin/env bash
# The real models, and their absence.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# Checks the counts of each NAME:POINTS:TRIANGLES, if their package is installed.
counts_are() {
    local names=("${@%%:*}")
    if ! hullmark data info "${names[@]/#/real:}" --json >out 2>err; then
        contains err 'not installed'
        skip "$(cat err)"
    fi
    holds out "[.] | flatten | map(\"\(.name[5:]):\(.points):\(.triangles)\") | join(\" \") == \"$*\""
    holds out '[.] | flatten | all(.source and .license)'
}

test_glmark2() {
    counts_are bunny:34835:69666
}

test_cgal() {
    counts_are radar:20950:0 elephant:2775:5558 fandisk:6475:12946 anchor:519:1050 \
        blade:8231:16222 knot1:3200:6400 plane:841:1600 kitten:5210:0
}

test_assimp() {
    counts_are wuson:2117:3732
}

test_a_missing_model_names_its_package() {
    XDG_DATA_DIRS=$PWD exits 2 hullmark data info real:Kitten
    contains err 'apt install libcgal-demo'
    exits 2 hullmark data info real:buny
    contains err "did you mean 'bunny'"
}

test_share_folders_are_searched_in_order() {
    mkdir -p b/doc/libcgal-dev data/points_3
    echo 1 2 3 >data/points_3/kitten.xyz
    tar czf b/doc/libcgal-dev/data.tar.gz data
    export XDG_DATA_DIRS=$PWD/a:$PWD/b:/usr/share
    exits 0 hullmark data info real:KITTEN --json
    holds out '.name == "real:kitten" and .max == [1, 2, 3]'
    exits 2 hullmark data info real:radar
    contains err 'reinstall the package libcgal-demo'
}

run_tests
