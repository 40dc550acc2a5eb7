fuzz_targets = declare_dependency(
  sources: files('format.c', 'layout.c', 'robot.c', 'scene.c', 'target.c'),
  link_args: ['-Wl,--wrap=hm_path_exists', '-Wl,--wrap=hm_read_file'], # See robot.c.
  dependencies: [datasets, hdf5],
)
unit_tests += [['fuzz-replay', files('replay.c'), fuzz_targets]]

# scripts/fuzz builds this with clang.
if compiler.has_link_argument('-fsanitize=fuzzer-no-link')
  executable(
    'fuzzer',
    'fuzzer.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_targets,
    build_by_default: false,
  )
endif
