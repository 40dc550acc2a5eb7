foreach subject : ['charts', 'csv', 'findings', 'geometry', 'page', 'terminal']
  unit_tests += [['report-' + subject, files(subject + '.c', 'records.c'), harness]]
endforeach
script_tests += ['harness/report/browser.sh']
