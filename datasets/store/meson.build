datasets_sources += files(
  'attributes.c',
  'body.c',
  'layouts.c',
  'read.c',
  'write.c',
)
datasets_needs += hdf5
