task_sources += files('course.c', 'motion.c', 'presentation.c', 'task.c')
driver_sources += files('driver.c', 'motion.c')
