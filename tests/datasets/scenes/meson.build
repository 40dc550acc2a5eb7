foreach name : ['confine', 'robot']
  unit_tests += [['datasets-' + name, files(name + '.c'), datasets]]
endforeach
foreach name : ['folders', 'robots', 'scenes']
  script_tests += 'datasets/scenes/' + name + '.sh'
endforeach
