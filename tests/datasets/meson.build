foreach name : ['formats', 'generators', 'numbers', 'stage', 'tables', 'topology']
  unit_tests += [['datasets-' + name, files(name + '.c', 'support.c'), datasets]]
endforeach
script_tests += ['datasets/catalog.sh', 'datasets/command.sh', 'datasets/samples.sh', 'datasets/store.sh']
