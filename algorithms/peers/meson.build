# Each peer is a plug-in of its own, because their libraries clash in one process.
has_cpp = add_languages('cpp', native: false, required: false)
peers = []

qhull = dependency('qhull_r', required: get_option('qhull'))
if qhull.found()
  version = declare_dependency(compile_args: '-DPEER_VERSION="@0@"'.format(qhull.version()))
  peers += [['qhull', 'qhull.c', [qhull, version]]]
endif

if has_cpp
  cpp = meson.get_compiler('cpp')
  quiet = cpp.get_supported_arguments('-Wno-missing-field-initializers')
  eigen = dependency('eigen3', required: get_option('eigen'), include_type: 'system')
  if eigen.found()
    best_flags = ['-DNDEBUG', '-ffp-contract=fast']
    if get_option('native_peers')
      best_flags += cpp.get_supported_arguments('-march=native')
    endif
    tuned_eigen = declare_dependency(compile_args: [quiet, best_flags], dependencies: eigen)
    peers += [['eigen-pca', 'eigen_pca.cpp', tuned_eigen]]
  endif

  ann = cpp.find_library('ann', has_headers: 'ANN/ANN.h', required: get_option('ann'))
  if ann.found()
    peers += [['ann', 'ann.cpp', declare_dependency(compile_args: quiet, dependencies: ann)]]
  endif
endif

peer_plugins = []
foreach peer : peers
  peer_plugins += shared_module(
    peer[0],
    peer[1],
    name_prefix: '',
    dependencies: [hullmark, peer[2]],
    gnu_symbol_visibility: 'hidden',
  )
endforeach
