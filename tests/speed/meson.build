executable('read-speed', 'reading.c', 'samples.c', dependencies: [datasets, math])
script_tests += ['speed/samples.sh']
