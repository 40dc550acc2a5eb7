task_sources += files('judge.c', 'presentation.c', 'proxies.c', 'scene.c', 'task.c', 'tightness.c')
driver_sources += files('driver.c')
