#!/usr/bin/env bash
# The dataset file, against h5py.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# Runs the Python on standard input, with the file a.h5 open as `f` in this mode.
h5py() {
    /usr/bin/python3 -c 'import h5py' 2>/dev/null || skip "python3-h5py is not installed"
    /usr/bin/python3 -c "import h5py, numpy as np, sys
with h5py.File('a.h5', '$1') as f: exec(sys.stdin.read())"
}

test_h5py_reads_ours() {
    printf 'x y z label value\n0.1 2 3 -4 0.5\n' >µ.xyz
    hullmark data import µ.xyz gen:box:n=8 -o a.h5
    h5py r <<'EOF'
assert dict(f.attrs) == {'format': 'hullmark-dataset', 'version': 1}
assert list(f['/']) == ['\u00b5.xyz', 'gen:box:n=8']
cloud, box = f['/'].values()
assert cloud.attrs['source'] == '\u00b5.xyz'
assert {k: v[:].tolist() for k, v in cloud.items()} == {
    'points': [[0.1, 2, 3]], 'labels': [-4], 'values': [0.5]}
assert box['triangles'].shape == (12, 3) and box['triangles'][:].max() == 7
EOF
}

test_we_read_any_number_type_and_layout() {
    h5py w <<'EOF'
p = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 10]])
f.attrs['version'] = 7
f['points'] = p
for kind in ['u1', '>i2', 'f2', '>f4']:
    f['types/' + kind + '/points'] = p.astype(kind)
f['flat/points'] = p[:, :2]
f['flat/loop'] = f['/']
f['bare'] = p
g = f.create_group('deep/points/mesh')
g.create_dataset('points', data=np.vstack([[np.nan] * 3, p]), compression='gzip', shuffle=True)
g['triangles'] = np.array([[1, 2, 3], [0, 1, 2]], 'f8')
g['labels'] = np.array([[9], [1], [2], [3]], 'u8')
g.attrs['source'] = 'caf\u00e9'
g.attrs['license'] = np.bytes_('CC0')
g.attrs['units'] = ['mm']
EOF
    exits 0 hullmark data info a.h5 --json
    holds out 'length == 7 and (map(.max) | unique) == [[7, 8, 0], [7, 8, 10]]'
    for input in $(jq -r '.[].input' out) a.h5:/bare a.h5:flat/; do
        exits 0 hullmark data info "$input" --json
        holds out '.points == 3'
    done
    exits 0 hullmark data info a.h5:/deep --json
    holds out '.triangles == 1 and .dropped == 1 and .labels'
    holds out '[.source, .license, .units] == ["café", "CC0", "mm"]'
}

test_bad_arrays_are_refused_by_name() {
    h5py w <<'EOF'
p = np.eye(3)
for name, triangles in dict(high=[[1, 2, 3]], low=[[0, 1, -1]], wraps=[[0, 1, 2**32]],
                            part=[[0, 1, 1.5]], quad=[[0, 1, 2, 0]]).items():
    f[name + '/points'], f[name + '/triangles'] = p, triangles
f['few/points'], f['few/labels'] = p, [1, 2]
f['wide/points'] = np.zeros((3, 5))
f['none/points'] = np.zeros((0, 3))
f['text/points'] = 'abc'
f.create_dataset('huge/points', (10**9, 3), 'f8', chunks=True)
f['nothing/data'] = np.zeros((3, 4))
f['ragged/x'], f['ragged/y'], f['ragged/z'] = [1, 2], [1, 2], [1]
f.create_dataset('tall/data', (1000, 10**6, 3), 'f4', chunks=True)
EOF
    while read -r group message; do
        exits 2 hullmark data info "a.h5:/$group"
        contains err "$message"
        lacks err HDF5-DIAG
    done <<'EOF'
high a.h5:/high: row 0 of 'triangles' names point 3
low out of range
wraps out of range
part a fraction
quad 'triangles' is 1 by 4
few 'labels' is 2 by 1
wide 'points' is 3 by 5
none 'points' is 0 by 3
text table of numbers
huge stores next to nothing
ragged 'z' is no list with a number for each point
tall stores next to nothing
nothing no array below /nothing is named 'points'
EOF
}

test_a_stack_is_a_body_for_each_layer_and_its_normals_are_not_bodies() {
    h5py w <<'EOF'
f.create_dataset('data', data=np.arange(24, dtype='f4').reshape(4, 2, 3), compression='gzip')
f['normal'], f['label'] = np.ones((4, 2, 3)), np.zeros((4, 1), 'u1')
EOF
    exits 0 hullmark data info a.h5 --json
    holds out 'map(.min[0]) == [0, 6, 12, 18] and all(.points == 2)'
    exits 0 hullmark data info "$(jq -r '.[2].input' out)" --json
    holds out '[.name, .min, .max] == ["a.h5:/data/2", [12, 13, 14], [15, 16, 17]]'
    exits 2 hullmark data info a.h5:/data/4
    contains err 'its 4 bodies count from 0'
}

test_columns_are_read_and_rivals_are_listed_ready_to_paste() {
    h5py w <<'EOF'
f['a scan/X'], f['a scan/y'], f['a scan/Z'] = [5e6 + 0.001, 1], np.array([2, 3], 'u1'), [4.0, 5.0]
f['table'] = np.array([(9, 4, 2, 5e6 + 0.001), (9, 5, 3, 1)],
                      [('i', 'u1'), ('z', 'f4'), ('y', '>i2'), ('x', 'f8')])
f['plain'] = [[5e6 + 0.001, 2, 4], [1, 3, 5]]
EOF
    exits 2 hullmark data info a.h5
    contains err '3 arrays could be the points'
    sed 's/.*you mean://' err | xargs "$build/hullmark" data info --json >out
    holds out 'length == 3 and all(.min == [1, 2, 4] and .max == [5000000.001, 3, 5])'
}

test_a_newer_version_is_refused() {
    hullmark data import gen:ball -o a.h5
    h5py r+ <<<"f.attrs['version'] = 2"
    exits 2 hullmark data info a.h5
    contains err 'hullmark-dataset version 2'
}

test_a_truncated_file_is_refused() {
    hullmark data import gen:ball -o a.h5
    truncate --size=-100 a.h5
    exits 2 hullmark data info a.h5
    contains err 'a.h5: this HDF5 file is truncated'
    lacks err HDF5-DIAG
}

test_version_1_stays_readable() {
    exits 0 hullmark data info "$tests/datasets/version-1.h5" --json
    holds out 'map([.name, .points, .triangles, .source]) == [
        ["version-1.h5:/pair.xyz", 2, 0, "pair.xyz"], ["version-1.h5:/face.obj", 3, 1, "face.obj"]]'
    hullmark data export "$tests/datasets/version-1.h5:/pair.xyz" -o a.xyz
    printf 'x y z label value\n1 2 3 7 0.5\n4 5 6.25 -8 1.5\n' | cmp - a.xyz
}

test_labels_and_values_come_with_other_layouts() {
    h5py w <<'EOF'
p = np.array([[np.nan, 0, 0], [1, 2, 3], [4, 5, 6]])
labels, values = np.array([9, 7, 8], 'u1'), [0, 0.5, 1.5]
f['lists/x'], f['lists/Y'], f['lists/z'] = p.T
f['lists/Classification'], f['lists/values'] = labels, values
f['rows/points'] = np.rec.fromarrays([values, *p.T, labels], names='VALUE,x,y,z,label')
f['table/xyz'], f['table/labels'], f['table/value'] = p, labels[:, None], values
for group, name in ('stack', 'label'), ('parts', 'pid'):
    f[group + '/data'], f[group + '/values'] = [p + 1, p], [[3, 3, 3], values]
    f[group + '/' + name] = [labels + 1, labels]
f['parts/label'] = [[4], [5]]
f['misfit/x'], f['misfit/y'], f['misfit/z'] = p.T
f['misfit/label'], f['misfit/value'] = values, [1, 2]
EOF
    for group in lists rows table stack/data/1 parts/data/1; do
        hullmark data export "a.h5:/$group" -o a.xyz
        printf 'x y z label value\n1 2 3 7 0.5\n4 5 6 8 1.5\n' | cmp - a.xyz
    done
    hullmark data import a.h5:/stack/data -o b.h5
    hullmark data export b.h5:/stack_data_1 -o b.xyz
    cmp a.xyz b.xyz
    exits 0 hullmark data info a.h5:/misfit --json
    holds out '[.points, .labels, .values] == [2, false, false]'
}

test_a_link_keeps_its_frame() {
    cat >a.urdf <<'EOF'
<robot><link name="base"/>
<link name="left/hand"><collision><geometry><box size="1 1 1"/></geometry></collision></link>
<joint><parent link="base"/><child link="left/hand"/><origin xyz="1 2 3" rpy="0 0 0.5"/></joint>
</robot>
EOF
    hullmark data import a.urdf -o b.h5
    hullmark data import b.h5 -o a.h5
    hullmark data info a.urdf --json >before
    exits 0 hullmark data info a.h5 --json
    holds out "[.link, .link_frame, .units] == [\"left/hand\", $(jq .link_frame before), \"m\"]"
    h5py r+ <<'EOF'
c, s, attributes = np.cos(0.5), np.sin(0.5), f['left_hand'].attrs
assert np.allclose(attributes['link_frame'], [[c, -s, 0, 1], [s, c, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]])
attributes['link_frame'] = np.diag([1, 1, -1, 1])
EOF
    exits 2 hullmark data info a.h5
    contains err "a.h5:/left_hand: 'link_frame' is no rigid motion"
}

# The heap of strings has no checksum, and libhdf5 follows what it finds there.
test_damaged_bytes_are_refused_or_read_but_never_fatal() {
    local heap at status
    hullmark data import gen:box:n=8 -o whole.h5
    heap=$(grep -abo GCOL whole.h5 | sed -n '1s/:.*//p')
    for at in $((heap + 26)) $((heap + 27)) $((heap + 59)) $(seq 100 97 2500); do
        cp whole.h5 a.h5
        printf '\x7f' | dd of=a.h5 bs=1 seek="$at" conv=notrunc status=none
        status=0
        hullmark data info a.h5 >out 2>err || status=$?
        ((status == 0)) || { ((status == 2)) && contains err a.h5; } || fail "byte $at: status $status"
    done
}

run_tests
