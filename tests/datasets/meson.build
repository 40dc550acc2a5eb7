foreach name : ['confine', 'formats', 'generators', 'numbers', 'stage', 'tables', 'topology']
  unit_tests += [['datasets-' + name, files(name + '.c', 'support.c'), datasets]]
endforeach
foreach name : ['clouds', 'gzip', 'npy']
  sources = files(name + '.c', 'fixture.c', 'support.c')
  unit_tests += [['datasets-' + name, sources, [datasets, compression]]]
endforeach
script_tests += ['datasets/catalog.sh', 'datasets/command.sh', 'datasets/samples.sh', 'datasets/store.sh']
