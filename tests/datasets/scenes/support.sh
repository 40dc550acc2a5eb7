# shellcheck shell=bash
# What the tests of scenes, robots and folders share.
# shellcheck source=tests/support/check.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/check.sh"

# spans LOW HIGH [TOLERANCE]: together, the bodies in `out` have these bounds.
spans() {
    holds out "[.] | flatten | (map(.min) | transpose | map(min)) + (map(.max) | transpose | map(max))
        | [., [$1, $2]] | transpose | all(.[0] - .[1] | near(0; ${3:-1e-12}))"
}

# refused INPUT TEXT...
refused() {
    local text
    exits 2 hullmark data info "$1"
    for text in "${@:2}"; do
        contains err "$text"
    done
}

tetrahedron() {
    mkdir -p "$(dirname "$1")"
    printf 'v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n' >"$1"
}

# encloses INPUT LOW HIGH: the signed volume, which outward faces make positive, is in this range.
encloses() {
    hullmark data export "$1" -o volume.obj >/dev/null
    awk -v low="$2" -v high="$3" '
        $1 == "v" { n++; x[n] = $2; y[n] = $3; z[n] = $4 }
        $1 == "f" {
            a = $2; b = $3; c = $4
            sum += x[a] * (y[b] * z[c] - z[b] * y[c]) + y[a] * (z[b] * x[c] - x[b] * z[c])
            sum += z[a] * (x[b] * y[c] - y[b] * x[c])
        }
        END { print "volume", sum / 6; exit !(sum / 6 >= low && sum / 6 <= high) }' volume.obj
}
