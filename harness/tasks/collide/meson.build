task_sources += files('drills.c', 'judge.c', 'presentation.c', 'scene.c', 'task.c')
driver_sources += files('driver.c')
