task_sources += files('judge.c', 'presentation.c', 'scene.c', 'task.c')
driver_sources += files('driver.c')
