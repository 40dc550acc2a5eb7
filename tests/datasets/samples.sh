#!/usr/bin/env bash
# Other projects' files, where they are at hand.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

test_samples_have_their_counts_and_bounds() {
    local samples=$tests/../../shared/samples file points low high
    [[ -f $samples/index.csv ]] || skip "no samples"
    awk -F, 'tolower($1) ~ /\.(ply|obj|off|stl|xyz|pts|csv|txt|pcd|las|npy)$/ {
        print $1, ($6 ? $6 : ".points"), $7 "," $8 "," $9, $10 "," $11 "," $12
    }' "$samples/index.csv" >expected
    [[ -s expected ]] || fail "the index lists nothing"
    while read -r file points low high; do
        exits 0 hullmark data info "$samples/$file" --json
        # The index rounds a PLY text's `float` to single precision, and we do not.
        holds out ".points == $points and
            ([.min + .max, [$low, $high]] | transpose | all(.[0] - .[1] | near(0; 1e-8)))"
    done <expected
}

test_samples_are_the_same_gzipped() {
    local samples=$tests/../../shared/samples
    [[ -f $samples/index.csv ]] || skip "no samples"
    mkdir copies
    cp "$samples"/*.{ply,obj,off,stl,xyz,pts,txt,pcd,las,npy} copies
    hullmark data info --json copies/* | jq 'map(del(.name, .input, .source))' >plain
    gzip --fast copies/*
    exits 0 hullmark data info --json copies/*.gz
    holds out "map(del(.name, .input, .source)) == $(<plain)"
}

test_one_model_is_the_same_in_four_formats() {
    local models=/usr/share/assimp/models
    [[ -d $models ]] || skip "assimp-testmodels is not installed"
    exits 0 hullmark data info --json \
        "$models"/{STL/Wuson.stl,OBJ/WusonOBJ.obj,OFF/Wuson.off,PLY/Wuson.ply}
    holds out 'map(.triangles) == [3732, 3732, 3732, 3732]'
    holds out 'map(.min + .max) | transpose | all(max - min < 1e-5)'
}

run_tests
