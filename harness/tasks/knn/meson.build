task_sources += files('holdout.c', 'judge.c', 'predictions.c', 'presentation.c', 'task.c', 'votes.c')
driver_sources += files('driver.c')
