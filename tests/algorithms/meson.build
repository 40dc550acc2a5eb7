# The tests of libhullmark, under the harness's oracles and judges.
hard_cases = declare_dependency(
  link_with: static_library('hard-cases', 'bodies.c', 'gaps.c', 'variants.c', dependencies: [cmocka, harness]),
  dependencies: [harness, openmp],
)
foreach name : ['arguments', 'bounds', 'distance', 'fit', 'gjk', 'hull', 'points', 'shapes', 'surfaces']
  unit_tests += [['algorithms-' + name, files(name + '.c'), hard_cases]]
endforeach

# The library hides its predicates, so their test has a copy of its own.
predicates = files('predicates.c', '../../algorithms/core/predicates.c')
unit_tests += [['algorithms-predicates', predicates, hard_cases]]
script_tests += 'algorithms/peers.sh'
