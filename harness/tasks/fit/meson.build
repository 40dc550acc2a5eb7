task_sources += files(
  'judge_box.c',
  'judge_dop.c',
  'judge_hull.c',
  'presentation.c',
  'section.c',
  'task.c',
)
driver_sources += files('driver.c')
