#!/usr/bin/env bash
# The reading benchmark checks what it reads, so a small run of it is a test of the readers.
# shellcheck source=../support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_every_sample_is_read_rightly_over_many_blocks_and_batches() {
    exits 0 "$build/tests/speed/read-speed" . 10000
    contains out mesh.stl
}

run_tests
