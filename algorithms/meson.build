hullmark_headers = declare_dependency(include_directories: 'include')
libhullmark = shared_library('hullmark', files('core/status.c'), c_args: '-DHM_VERSION="@0@"'.format(meson.project_version()), dependencies: [hullmark_headers, math])
hullmark = declare_dependency(link_with: libhullmark, dependencies: [hullmark_headers, math])
