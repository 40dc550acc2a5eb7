datasets_sources = files(
  'catalog.c',
  'confine.c',
  'dataset.c',
  'edges.c',
  'input.c',
  'listing.c',
  'stage.c',
  'topology.c',
  'weld.c',
)

hdf5 = dependency('hdf5', language: 'c', include_type: 'system')
datasets_needs = [common, hullmark, dependency('libarchive'), dependency('threads')]
subdir('formats')
subdir('generators')
subdir('scenes')
subdir('store')

datasets = declare_dependency(
  link_with: static_library(
    'datasets',
    datasets_sources,
    dependencies: datasets_needs,
  ),
  dependencies: [common, hullmark],
)
