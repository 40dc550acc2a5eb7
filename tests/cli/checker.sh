#!/usr/bin/env bash
# The checker itself: every faulty module gets its status, and the run goes on.
# shellcheck source=tests/cli/support.sh
source "$(dirname "$0")/support.sh"

# kept_inputs_are INPUT...: every failed case kept these bodies, to the last bit.
kept_inputs_are() {
    local kept
    holds run/cases.jsonl 'map(.kept | values) | unique | length == 1'
    for kept in $(jq -rs 'map(.kept | values)[0][]' run/cases.jsonl); do
        exits 0 hullmark data info "run/$kept"
        hullmark data export "run/$kept" -o kept.xyz
        hullmark data export "$1" -o given.xyz
        cmp kept.xyz given.xyz
        rm kept.xyz given.xyz
        shift
    done
    (($# == 0))
}

test_wrong_shapes_are_caught() {
    # Five corners, and inner points that turn the principal axes.
    printf '%s %s %s\n' 0 0 0 8 0 0 0 12 0 0 0 4 8 12 4 1 1 1 2 2 1 3 4 1 >a.xyz
    exits 1 with fit_faults run --task fit --input a.xyz --rounds 1 --set budget=10 --out run
    verdicts <<'END'
aabb ok
hull ok
too_small wrong too small
too_large wrong too large
not_a_number wrong not finite
stale wrong in call 2
unset wrong never set
unset_box wrong never set
unset_hull wrong never set
axes_of_the_hull wrong principal ones of the points
axes_of_the_points wrong principal ones of the hull
axes_of_the_vertices wrong principal ones of the hull's surface
left_handed wrong left-handed
missing_vertex wrong extreme points
point_on_a_face wrong not an extreme point
open_surface wrong closed surface
no_surface wrong enclose 0
inside_out wrong enclose -
stray_index wrong not there
loose_dop wrong too large
dop_with_a_box_for_polytope wrong outside the slabs
dop_with_a_hull_for_polytope wrong lacks a corner
vertex_at_the_largest_double wrong vertex 0
dop_of_another_k wrong k = 14, where 18 was asked for
hull-capped ok
over_the_cap wrong 5 vertices, where at most 4
capped_by_dropping wrong too small
capped_too_small wrong too small
capped_too_large wrong touches the body nowhere
END
    kept_inputs_are a.xyz
}

test_wrong_shapes_are_caught_at_any_size_and_place() {
    local input
    tetrahedron 1e-9 >tiny.xyz
    tetrahedron 1e17 >huge.xyz
    for input in tiny.xyz huge.xyz "$tests/hard-inputs/fit-utm-crate.xyz"; do
        exits 1 with fit_faults solve fit "$input" --json --module too_small --module too_large \
            --module missing_vertex --module point_on_a_face --module inside_out --module loose_dop
        holds out 'length == 6 and all(.status == "wrong" and .shape == null and .volume == null)'
    done
}

test_wrong_round_shapes_are_caught() {
    exits 1 with round_faults run --task fit --input gen:teapot:n=200 --rounds 1 --out run
    verdicts <<'END'
sphere-min ok
small_sphere wrong too small
large_sphere wrong too large
unset_sphere wrong never set
off_center wrong hull of its contacts
rough_sphere wrong not within 1 + eps
short_capsule wrong too small
wide_capsule wrong too large
negative_length wrong negative
long_axis wrong unit vector
short_cylinder wrong too small
narrow_cylinder wrong too small
large_cylinder wrong too large
small_ellipsoid wrong too small
large_ellipsoid wrong too large
mirrored_ellipsoid wrong left-handed
rough_ellipsoid wrong not within 1 + eps
END
}

test_round_shapes_are_held_to_their_eps_at_any_size_and_place() {
    local input
    tetrahedron 1e-9 >tiny.xyz
    tetrahedron 1e17 >huge.xyz
    for input in tiny.xyz huge.xyz "$tests"/hard-inputs/fit-{utm-crate,flat-tilted-circle}.xyz; do
        exits 1 with round_faults solve fit "$input" --json --module={small_{sphere,ellipsoid},off_center} \
            --module=rough_sphere:eps={0.001,0.04} --module=rough_ellipsoid:eps={0.0019,0.0031}
        holds out 'map(.status) == ["wrong", "wrong", "wrong", "wrong", "ok", "wrong", "ok"]'
    done
}

test_wrong_gaps_are_caught() {
    cat >suite.ini <<'END'
[gaps]
task = distance
modules = gjk stale not_a_number unset runner_up wrong_once misstated reversed_normal off_the_body
    false_contact real_but_not_least within_eps within_eps:eps=100 rough
inputs = gen:box:n=8 gen:ball:n=9
budget = 10
END
    exits 1 with distance_faults run suite.ini --rounds 1 --out run
    verdicts <<'END'
gjk ok
stale wrong point_b is not one of the points
not_a_number wrong not finite
unset wrong never set
runner_up wrong the least is
wrong_once wrong in frame 667
misstated wrong its two points are
reversed_normal wrong the normal
off_the_body wrong point_a is not on the surface
false_contact wrong point_b is not in the hull
real_but_not_least wrong the widest slab
within_eps wrong the least is
within_eps:eps=100 ok
rough ok
END
    holds run/cases.jsonl '.[-2:] | map(.guarantee) == ["bounded", "heuristic"] and all(.metrics.error > 1e-6)'
    kept_inputs_are gen:box:n=8 gen:ball:n=9
}

test_wrong_overlaps_are_caught() {
    cat >suite.ini <<'END'
[overlaps]
task = overlap
modules = two_parts cautious unscaled always never unset unmoved unturned too_few_axes shows_another
    wrong_once half_a_box no_parts
inputs = gen:box:n=8 gen:ball:n=9
motion = random
transform = scaled
poses = 2000
budget = 10
END
    exits 1 with overlap_faults run suite.ini --rounds 1 --out run
    verdicts <<'END'
two_parts ok
cautious ok
unscaled wrong moved proxy does not hold
always wrong but they are apart
never wrong in frame
unset wrong never set
unmoved wrong no valid shape
unturned wrong moved proxy does not hold
too_few_axes wrong but they are apart
shows_another wrong but they meet
wrong_once wrong in frame 1667
half_a_box wrong proxy does not hold
no_parts wrong must have 1 to
END
    kept_inputs_are gen:box:n=8 gen:ball:n=9
}

test_a_proxy_within_the_tolerance_must_still_miss_no_contact() {
    printf '%s\n' '0 0 0' '1 0 0' >a.xyz
    printf '%s\n' '1 0 0' '2 1 0' >b.xyz
    exits 1 with overlap_faults solve overlap a.xyz b.xyz --module a_hair_small --json
    holds out '.[0] | .overlap == null and (.message | contains("missed a contact"))'
}

test_wrong_depths_are_caught() {
    printf '%s\n' {0,1}' '{0,1}' '{0,1} >a.xyz
    printf '%s\n' {0.8,1.8}' '{0.3,1.3}' '{0.1,1.1} >b.xyz
    exits 1 with distance_faults solve distance a.xyz b.xyz --json \
        --module={gjk,too_deep,too_shallow,only_touching}
    holds out '(.[0].distance | near(-0.2; 1e-15)) and map(.status) == ["ok", "wrong", "wrong", "wrong"]'
    holds out '.[1].message | contains("a move of 0.2 parts the hulls")'
}

test_a_distance_within_the_tolerance_may_have_a_rough_normal() {
    printf '%s\n' {0,2}' '{0,2}' '{0,2} >cube.xyz
    echo '1 1 3' >point.xyz
    exits 1 with distance_faults solve distance cube.xyz point.xyz --json --module=slanted{,:by=0.001}
    holds out 'map(.status) == ["ok", "wrong"]'
}

test_a_failing_worker_is_only_a_status() {
    local modules=(crashes aborts exits eats_memory writes_to_its_input writes_to_a_later_input
        gives_up finds_no_memory declines chatters goes_wrong_later aabb)
    exits 1 with unruly run "${modules[@]/#/--module=}" --input gen:ball:n=50 --memory 200M \
        --set budget=10 --rounds 3 --out run --json
    holds out '.cases | length == 12'
    verdicts <<'END'
crashes crashed signal 11
aborts crashed its last words
exits crashed exited with status 0
eats_memory out_of_memory more than 200 MiB
writes_to_its_input crashed wrote to its input
writes_to_a_later_input crashed wrote to its input
gives_up gave_up too many steps
finds_no_memory out_of_memory
declines unsupported
chatters ok
goes_wrong_later wrong too large
aabb ok
END
    kept_inputs_are gen:ball:n=50
    lacks err $'\033'
    holds run/cases.jsonl '.[-1].rounds | length == 3'
    holds run/rounds.jsonl 'map(select(.id | contains("later/")).status) == ["ok", "wrong"]'
}

test_a_hang_is_a_timeout() {
    exits 1 with unruly run --module hangs --input gen:ball:n=50 --timeout 0.3 --out run
    verdicts <<<'hangs timeout --timeout'
    kept_inputs_are gen:ball:n=50
    holds run/rounds.jsonl 'length == 1'
}

test_a_long_budget_is_no_timeout() {
    exits 0 with guests run --module slow --input gen:ball:n=50 --set budget=100 --timeout 3.5 \
        --rounds 1 --out run
}

test_each_failure_is_a_finding() {
    local module
    for module in crashes exits gives_up finds_no_memory; do
        exits 1 with unruly solve fit gen:ball:n=50 --module aabb --module "$module"
    done
    exits 0 with unruly solve fit gen:ball:n=50 --module aabb --module declines
    exits 2 with unruly solve fit gen:ball:n=50 --module declines
}

test_what_a_module_prints_stays_out_of_the_json() {
    exits 0 with unruly solve fit gen:ball:n=50 --module chatters --json
    holds out '.[0].status == "ok"'
    [[ $(grep -c chatter err) == 10000 ]]
}

test_only_a_peer_has_its_own_tolerance_and_its_faults_are_no_finding() {
    exits 0 with guests run --module coarse_peer --module faulty_peer --input gen:ball:n=50 \
        --rounds 1 --out run
    verdicts <<'END'
coarse_peer ok
faulty_peer wrong too large
END
    holds run/cases.jsonl 'all(.peer) and map(.tolerance) == [1e-5, 1e-8]'
    holds run/run.json '.machines[0].libraries.Faulty == "2.0"'
    exits 1 with guests solve fit gen:ball:n=50 --module lenient
}

run_tests
