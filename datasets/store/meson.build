datasets_sources += files(
  'arrays.c',
  'attributes.c',
  'body.c',
  'column.c',
  'guarded.c',
  'layouts.c',
  'read.c',
  'write.c',
)
datasets_needs += hdf5
