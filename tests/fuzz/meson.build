unit_tests += [['fuzz-replay', files('replay.c', 'target.c'), datasets]]

# scripts/fuzz builds this with clang.
if compiler.has_link_argument('-fsanitize=fuzzer-no-link')
  executable(
    'fuzzer',
    files('fuzzer.c', 'target.c'),
    link_args: '-fsanitize=fuzzer',
    dependencies: datasets,
    build_by_default: false,
  )
endif
