# The tests of libhullmark, under the harness's oracles and judges.
