foreach name : ['files', 'json', 'parameters', 'random', 'text']
  unit_tests += [['common-' + name, files(name + '.c'), common]]
endforeach
