subdir('report')
program_main = files('main.c')
harness = declare_dependency(
  link_with: static_library('harness', files('commands/arguments.c', 'commands/data.c', 'tasks/presentation.c', 'tasks/fit/presentation.c', 'tasks/distance/presentation.c'), report_sources, dependencies: datasets),
  dependencies: datasets,
)
