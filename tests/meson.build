cmocka = dependency('cmocka', required: false)
if not cmocka.found()
  subdir_done()
endif

# Each folder adds to these. A unit test is [name, sources, dependencies]; a script is a file.
unit_tests = []
script_tests = []
subdir('algorithms')
subdir('cli')
subdir('common')
subdir('datasets')
subdir('harness')

test_environment = {
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
  'HULLMARK_BUILD': meson.project_build_root(),
  'HULLMARK_TESTS': meson.current_source_dir(),
}
foreach unit : unit_tests
  test(
    unit[0],
    executable('test-' + unit[0], unit[1], dependencies: [cmocka, unit[2]]),
    env: test_environment,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
foreach script : script_tests
  test(script, find_program(script), env: test_environment, protocol: 'tap', timeout: 600)
endforeach
