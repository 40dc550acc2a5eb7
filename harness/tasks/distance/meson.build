task_sources += files('drills.c', 'judge.c', 'pairs.c', 'presentation.c', 'solid.c', 'task.c')
driver_sources += files('driver.c')
