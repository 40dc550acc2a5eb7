#!/usr/bin/env bash
# hullmark data, as a user meets it.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

tetrahedron() {
    printf 'v 0 0 0\nv 0.1 0 0\nv 0 2 0\nv 0 0 5000000.001\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n' >"$1"
}

test_info_describes_a_mesh() {
    tetrahedron a.obj
    echo 'v nan 0 0' >>a.obj
    exits 0 hullmark data info "$PWD/a.obj" --json
    holds out '.name == "a.obj" and .points == 4 and .triangles == 4 and .dropped == 1'
    holds out '.min == [0, 0, 0] and .max == [0.1, 2, 5000000.001]'
    holds out '.watertight and .manifold and .convex'
    exits 0 hullmark data info a.obj
    contains out 'max                  0.1  2  5000000.001'
}

test_a_cloud_has_no_topology() {
    exits 0 hullmark data info <(echo 1 2) --json
    holds out '.max == [1, 2, 0] and .triangles == 0 and .watertight == null'
}

test_import_keeps_order_names_and_namesakes() {
    mkdir other
    tetrahedron z.obj
    tetrahedron other/z.obj
    exits 0 hullmark data import z.obj gen:ball:n=7 other/z.obj -o a:b.h5 --json
    holds out '.bodies == 3 and .points == 15'
    exits 0 hullmark data import a:b.h5 -o c.h5
    exits 0 hullmark data info c.h5 --json
    holds out 'map(.name) == ["c.h5:/z.obj", "c.h5:/gen:ball:n=7", "c.h5:/z.obj-2"]'
    holds out 'map(.source) == ["z.obj", "gen:ball:n=7:seed=1", "z.obj"]'
    exits 0 hullmark data info a:b.h5:/gen:ball:n=7 --json
    holds out '.points == 7'
    exits 2 hullmark data info c.h5:/z.ob
    contains err "did you mean '/z.obj'"
    exits 2 hullmark data export c.h5 -o c.ply
    contains err 'such as c.h5:/z.obj'
}

test_export_reads_back_exactly() {
    hullmark data export gen:teapot -o first.obj
    hullmark data export first.obj -o a.PLY
    hullmark data import a.PLY -o a.h5
    hullmark data export a.h5 -o last.obj
    cmp first.obj last.obj
    exits 0 hullmark data export a.h5 -o a.xyz
    contains err 'no place for the triangles'
    sed -n 's/^v //p' first.obj | cmp - a.xyz
}

test_an_input_is_never_overwritten() {
    hullmark data import gen:ball gen:cube -o a.h5
    cp a.h5 before
    ln -s a.h5 link.h5
    exits 2 hullmark data import link.h5:/gen:ball:n=1000 -o ./a.h5
    contains err 'also an input'
    exits 2 hullmark data import gen:ball missing.ply -o a.h5
    cmp before a.h5
    tetrahedron a.obj
    exits 2 hullmark data export a.obj -o a.obj
    exits 2 hullmark data import gen:ball -o a.obj
    contains a.obj 'v 0.1 0 0'
}

with_little_room() (
    ulimit -f 20
    "$@"
)

test_a_full_disk_leaves_the_output_whole() {
    echo old | tee a.h5 >a.ply
    exits 3 with_little_room hullmark data import gen:ball:n=5000 -o a.h5
    contains err 'a.h5: cannot write'
    exits 3 with_little_room hullmark data export gen:ball:n=5000 -o a.ply
    [[ $(cat a.*) == $'old\nold' ]] || fail "an output was changed, or a part left: $(ls)"
    exits 3 hullmark data import gen:ball -o /dev/full
    contains err 'the disk is full'
}

test_bad_usage_and_input_exit_2() {
    exits 2 hullmark data info missing.ply --json
    holds out '.error | contains("missing.ply") and contains("check the path")'
    touch empty.stl
    exits 2 hullmark data info empty.stl
    contains err 'empty.stl: the file is empty'
    exits 2 hullmark data info .
    contains err 'name a file'
    exits 2 hullmark data info gen:elipsoid
    contains err "did you mean 'ellipsoid'"
    exits 2 hullmark data info gen:ball:sed=2
    contains err "did you mean 'seed'"
    exits 2 hullmark data info gen:teapot:n=3
    contains err 'from 32'
    exits 2 hullmark data inf gen:ball
    contains err "did you mean 'info'"
    exits 2 hullmark data import gen:ball
    contains err '-o OUT.h5'
    exits 2 hullmark data export gen:ball -o a.stl
    exits 2 hullmark data
}

test_a_name_stays_text() {
    local name=$'a\e[31m"`id`\xff.obj'
    tetrahedron "$name"
    exits 0 hullmark data info "$name"
    lacks out $'\e'
    hullmark data import "$name" -o a.h5
    exits 0 hullmark data info a.h5 --json
    holds out '.name | contains("[31m\"\u0060id\u0060")'
}

test_the_columns_that_a_refusal_offers_settle_the_file() {
    printf '%s\n' '1 .5 2 3' '2 .5 1 3' '3 .1 2 3' '4 .5 2 1' >a.txt
    exits 2 hullmark data info a.txt
    contains err '--columns 2,3,4 if it is an index'
    gzip a.txt
    exits 0 hullmark data info a.txt.gz --columns 2,3,4 --json
    holds out '[.min, .max] == [[0.1, 1, 1], [0.5, 2, 3]]'
    exits 0 hullmark run --input a.txt.gz --columns 1,2 --module aabb --rounds 1 --out run
    exits 0 hullmark run --resume --out run --rounds 2
    holds run/cases.jsonl '.[0].metrics | .dimension == 2 and (.area | near(1.2; 1e-12))'
}

test_columns_are_chosen_by_name() {
    printf '%s\n' 'A survey' 'kind;x;Up there;lat;lon' '7;9;3,5;2;1' '8;9;6;5;4' >a.csv
    exits 0 hullmark data export a.csv --columns 'lon,LAT,up there,kind' -o a.xyz
    printf 'x y z label\n1 2 3.5 7\n4 5 6 8\n' | cmp - a.xyz
    local columns
    for columns in lon,alt 1,6 0,1 1 ,1,2 1,2,3,4,5,1; do
        exits 2 hullmark data info a.csv --columns "$columns"
        contains err a.csv:3
    done
}

test_a_large_import_shows_progress_and_a_small_one_none() {
    tetrahedron small.obj
    exits 0 hullmark data import small.obj -o a.h5
    [[ ! -s err ]] || fail "a small file was announced: $(cat err)"
    hullmark data export gen:cube:n=1500000 -o large.ply
    exits 0 hullmark data import large.ply -o a.h5 --json
    holds out '.points == 1500000'
    contains err "reading large.ply: $((($(wc -c <large.ply) + 500000) / 1000000)) MB"
    contains err 'writing a.h5: 36 MB'
    lacks err $'\r'
    TERM=xterm script -qec "'$build/hullmark' data import large.ply -o a.h5" /dev/null >screen
    contains screen 'reading large.ply'
    [[ $(<screen) == *$'\r\e[KWrote a.h5'* && $(wc -l <screen) == 1 ]] || fail "$(cat -v screen)"
}

# The input does not end until its progress has been seen.
test_progress_shows_while_one_file_is_being_read() {
    touch err
    exits 0 hullmark data import -o a.h5 <(
        echo 1 2 3
        timeout 60 sh -c 'until grep -q reading err; do sleep 0.1; done' && echo 4 5 6
    )
    contains out '2 points'
}

run_tests
