unit_tests += [['datasets-robot', files('robot.c'), datasets]]
foreach name : ['folders', 'robots', 'scenes']
  script_tests += 'datasets/scenes/' + name + '.sh'
endforeach
