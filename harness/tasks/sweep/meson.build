task_sources += files('judge.c', 'presentation.c', 'scenarios.c', 'task.c')
driver_sources += files('driver.c')
