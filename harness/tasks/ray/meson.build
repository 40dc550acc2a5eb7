task_sources += files('drills.c', 'judge.c', 'presentation.c', 'rays.c', 'task.c')
driver_sources += files('driver.c')
