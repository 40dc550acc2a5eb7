#!/usr/bin/env bash
# The task `frame`, end to end: its scene, its judge, its metrics and its chart.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

models=(--task frame --input gen:torus:n=100 --input gen:teapot:n=200 --set budget=10)

# choices PARAMETER: the option --module for each value that the pipeline's parameter may have.
choices() {
    exits 2 hullmark run --task frame --input gen:box --input gen:box --module "pipeline:$1=?"
    grep -oE '[a-z|-]*\|[a-z|-]*' err | tr '|' '\n' | sed "s/^/--module=pipeline:$1=/"
}

test_every_choice_finds_the_same_contacts() {
    local modules
    mapfile -t modules < <(choices proxy && choices structure)
    exits 0 once "${models[@]}" --set objects=100 --set frames=8 "${modules[@]}" \
        --module pipeline:proxy=dop:tight=1
    holds run/cases.jsonl 'length >= 19 and all(.status == "ok" and .checked == 8)
        and (map(.metrics | [.box_pairs, .contacts]) | unique | length == 1 and .[0][1] > 5)'
    holds run/cases.jsonl 'map({(.label | split(":")[1:] | join(" ")): .metrics}) | add
        | .["proxy=none"].proxy_pairs == .["proxy=none"].box_pairs and
          ([.["proxy=none", "proxy=dop", "proxy=dop tight=1", "proxy=hull"].proxy_pairs,
            .["proxy=hull"].contacts] | . == (unique | reverse))'
    holds run/cases.jsonl 'all(.seconds / (.metrics
        | .update_seconds + .reduce_seconds + .proxy_seconds + .mesh_seconds) | near(1; 1e-9))'
    contains run/charts/frame-stages-1.svg 'pipeline:proxy=hull-capped'
    contains run/charts/frame-stages-1.svg 'mesh time'
    contains run/report.html 'objects at 60 fps'
    # Each stage's stretch starts where the last one ended.
    awk '/^#/ { next } $2 != end[$1] + 0 { exit 1 } { end[$1] = $3; n++ } END { exit n < 76 }' \
        run/charts/frame-stages-1.dat
}

# Two points in a cube of side L are within r L of each other with a chance of
# 4/3 pi r^3 - 3/2 pi r^4 + 8/5 r^5 - r^6 / 6. Here L is 27.57, and r is 2 / L.
test_the_crowding_gives_as_many_near_pairs_as_it_should() {
    exits 0 once --task frame --input gen:sphere:n=500 --input gen:sphere:n=500 --set budget=10 \
        --set frames=8 --module pipeline:proxy=sphere
    holds run/cases.jsonl '.[0].metrics | (.proxy_pairs | near(735; 75))
        and (.contacts / .proxy_pairs | near(0.95; 0.05))'
}

test_the_objects_at_60_fps_follow_each_structures_growth() {
    exits 0 once "${models[@]}" --set objects=500 --set frames=8 \
        --module pipeline --module pipeline:structure=brute
    # shellcheck disable=SC2016
    holds run/cases.jsonl 'def time($n; $square): ($n / 500) as $x
            | (.seconds - $square) * $x + $square * $x * $x;
        def fills($square): .metrics.objects_at_60_fps as $n
            | time($n; $square) <= 1 / 60 and time($n + 1; $square) > 1 / 60;
        (.[0] | fills(0)) and (.[1] | fills(.metrics.reduce_seconds))'
}

test_wrong_contacts_are_caught() {
    exits 1 with frame_faults run "${models[@]}" --rounds 1 --set objects=60 --set frames=8 --out run
    verdicts <<'END'
all_pairs ok
unturned wrong in frame 0
one_short wrong missed objects
one_short_once wrong in frame 5
one_too_many wrong objects 0 and 1, which do not touch
twice wrong twice
backwards wrong a < b
stray_index wrong a < b < 60
END
}

test_frames_outside_the_sample_are_checked_where_modules_disagree() {
    local scene=(--task frame --input gen:box:n=8 --input gen:box:n=8 --set objects=100
        --set crowding=10 --set frames=40 --set budget=10 --module pipeline)
    exits 0 once "${scene[@]}"
    holds run/cases.jsonl 'map([.checked, .answered]) == [[8, 40]]'
    rm -r run
    exits 1 with frame_faults run "${scene[@]}" --module one_short_once --rounds 2 --out run
    holds run/cases.jsonl 'map(.status) == ["ok", "wrong"]'
    holds run/rounds.jsonl 'map(.checked | values) | max == 9'
}

test_solve_takes_the_bodies_where_they_are() {
    local pair=$tests/hard-inputs/collide-boxes-touching-faces-X.obj
    exits 0 hullmark solve frame "${pair/X/a}" "${pair/X/b}" --json --module pipeline:proxy=hull
    holds out 'map([.box_pairs, .proxy_pairs, .contacts]) == [[1, 1, 1]]'
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'f 1 2 3' >a.obj
    printf '%s\n' 'v 1 1 0' 'v 1 0.5 0' 'v 0.5 1 0' 'f 1 2 3' >b.obj
    exits 0 hullmark solve frame a.obj b.obj --json --module pipeline --module pipeline:proxy=hull
    holds out 'map([.box_pairs, .proxy_pairs, .contacts]) == [[1, 1, 0], [1, 0, 0]]'
    refuses 'objects is for run' hullmark solve frame a.obj b.obj --set objects=5
}

test_a_model_of_any_size_and_place_makes_the_same_scene() {
    local input
    printf '%s\n' 'v 0 0 0' 'v 4 0 0' 'v 0 2 0' 'f 1 2 3' >near.obj
    printf '%s\n' 'v 5e6 0 0' 'v 5000000.5 0 0' 'v 5e6 0.25 0' 'f 1 2 3' >far.obj
    for input in near far; do
        exits 0 hullmark run --task frame --input $input.obj --input $input.obj --rounds 1 \
            --set budget=10 --set frames=8 --module pipeline:proxy=obb --out $input
    done
    cat near/cases.jsonl far/cases.jsonl >both.jsonl
    holds both.jsonl 'map(.metrics.contacts) | .[0] > 5 and .[0] == .[1]'
}

test_what_makes_no_scene_is_declined() {
    refuses 'lower objects or crowding' once "${models[@]}" --set objects=100000 --set crowding=1
    exits 2 once --task frame --input gen:box --input gen:ball
    holds run/cases.jsonl 'all(.status == "unsupported" and (.message | contains("no triangles")))'
    rm -r run
    exits 2 once "${models[@]}" --module pipeline:proxy=obb:tight=1
    holds run/cases.jsonl 'all(.status == "unsupported" and (.message | contains("leave tight out")))'
}

run_tests
