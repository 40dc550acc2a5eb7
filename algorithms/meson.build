hullmark_headers = declare_dependency(include_directories: 'include')

library_sources = files(
  'bounds/aabb.c',
  'bounds/capped/capped.c',
  'bounds/capped/collapse.c',
  'bounds/capped/lowest.c',
  'bounds/capped/polygon.c',
  'bounds/capped/sketch.c',
  'bounds/capped/solid.c',
  'bounds/capped/squeeze.c',
  'bounds/dop.c',
  'bounds/hull.c',
  'bounds/obb/along.c',
  'bounds/obb/dito.c',
  'bounds/obb/grip.c',
  'bounds/obb/hull_pca.c',
  'bounds/obb/min.c',
  'bounds/obb/pca.c',
  'bounds/obb/principal.c',
  'bounds/obb/rectangle.c',
  'bounds/obb/search.c',
  'bounds/obb/surface_pca.c',
  'bounds/round/ball.c',
  'bounds/round/capsule.c',
  'bounds/round/cylinder.c',
  'bounds/round/descent.c',
  'bounds/round/ellipsoid.c',
  'bounds/round/rod.c',
  'bounds/round/sphere_min.c',
  'bounds/round/sphere_ritter.c',
  'bounds/round/spread.c',
  'bounds/round/weights.c',
  'convex/balloon.c',
  'convex/convex.c',
  'convex/epa.c',
  'convex/gjk.c',
  'convex/gjk_overlap.c',
  'convex/gjk_scan.c',
  'convex/gjk_shapes.c',
  'convex/gjk_tuned.c',
  'convex/overlap.c',
  'convex/placed.c',
  'convex/projection_precise.c',
  'convex/projection_quick.c',
  'convex/simplex.c',
  'core/gap.c',
  'core/isa.c',
  'core/pair_list.c',
  'core/points.c',
  'core/predicates.c',
  'core/status.c',
  'hull/cull.c',
  'hull/hull.c',
  'hull/polytope.c',
  'hull/quickhull.c',
  'hull/simplex.c',
  'hull/skeleton.c',
  'mesh/bvh/collide.c',
  'mesh/bvh/distance.c',
  'mesh/bvh/tree.c',
  'mesh/contacts.c',
  'mesh/naive.c',
  'mesh/point_to_face.c',
  'mesh/surface.c',
  'mesh/touch.c',
  'mesh/tree/aabb.c',
  'mesh/tree/collide.c',
  'mesh/tree/divide.c',
  'mesh/tree/dop.c',
  'mesh/tree/obb.c',
  'mesh/tree/sphere.c',
  'mesh/tree/tree.c',
  'mesh/triangles.c',
  'pairs/sweep_prune/layout.c',
  'pairs/sweep_prune/sweep_prune.c',
  'points/arrange.c',
  'points/closest_brute.c',
  'points/closest_kdtree.c',
  'points/dual/closest.c',
  'points/dual/tree.c',
  'points/kdtree.c',
  'points/neighbors_brute.c',
  'points/neighbors_kdtree.c',
  'proxies/aligned.c',
  'proxies/fitted.c',
  'proxies/oriented.c',
  'proxies/placed.c',
  'proxies/round.c',
  'registry.c',
  'shapes/box.c',
  'shapes/box_move.c',
  'shapes/capsule.c',
  'shapes/cylinder.c',
  'shapes/dop.c',
  'shapes/dop_move.c',
  'shapes/ellipsoid.c',
  'shapes/globe.c',
  'shapes/hull.c',
  'shapes/shape.c',
  'shapes/sphere.c',
)
kernel_sources = files(
  'bounds/extents_kernel.c',
  'bounds/obb/cells_kernel.c',
  'bounds/obb/extremes_kernel.c',
  'bounds/round/farthest_kernel.c',
  'convex/box_kernel.c',
  'convex/gjk_kernel.c',
  'convex/support_kernel.c',
  'hull/heights_kernel.c',
  'hull/sift_kernel.c',
  'points/dual/search_kernel.c',
  'mesh/bvh/collide_kernel.c',
  'mesh/bvh/distance_kernel.c',
  'mesh/bvh/divide_kernel.c',
  'mesh/bvh/fit_kernel.c',
  'pairs/sweep_prune/deal_kernel.c',
  'pairs/sweep_prune/sweep_kernel.c',
  'points/nearest_kernel.c',
  'points/neighbors_brute_kernel.c',
  'points/neighbors_kdtree_kernel.c',
  'shapes/realign_kernel.c',
)

library_flags = ['-DHM_VERSION="@0@"'.format(meson.project_version()), '-fno-semantic-interposition']
isa_flags = {'baseline': ['-DHM_LANES=2']}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mfma']
  avx512 = ['-mavx512f', '-mavx512dq', '-mavx512vl']
  if get_option('emulate_avx512')
    avx512 = []
    library_flags += '-DHM_EMULATE_AVX512'
  endif
  isa_flags += {'avx2': ['-DHM_LANES=4', avx2], 'avx512': ['-DHM_LANES=8', avx2, avx512]}
endif

kernels = []
foreach isa, flags : isa_flags
  kernels += static_library(
    'kernels-' + isa,
    kernel_sources,
    # Vectors pass only between inlined functions, so their calling convention does not matter.
    c_args: [flags, '-DHM_KERNEL_ISA=' + isa, '-Wno-psabi'],
    include_directories: root,
    dependencies: hullmark_headers,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

libhullmark = shared_library(
  'hullmark',
  library_sources,
  c_args: library_flags,
  include_directories: root,
  dependencies: [hullmark_headers, gsl, math, openmp],
  link_with: kernels,
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
)
hullmark = declare_dependency(link_with: libhullmark, dependencies: [hullmark_headers, math])

# Entries of hm_optional_modules, from each folder that builds plug-ins.
optional_modules = []
subdir('peers')
