/// A robot may name any path, so the linker's --wrap hides every file outside our folder from it.
#include "datasets/scenes/robot.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static bool fenced;

/// The folder holds no symbolic link, so the path's text settles it.
static bool is_within_reach(const char *path) {
    if (!fenced)
        return true;
    size_t length = strlen(scratch_folder());
    if (strncmp(path, scratch_folder(), length) != 0 || path[length] != '/')
        return false;
    int depth = 0;
    for (path += length; *(path += strspn(path, "/")) && depth >= 0; path += length) {
        length = strcspn(path, "/");
        depth += strncmp(path, "..", length) == 0 ? 1 - (int)length : 1;
    }
    return depth >= 0;
}

__typeof__(hm_path_exists) __real_hm_path_exists, __wrap_hm_path_exists;
__typeof__(hm_read_file) __real_hm_read_file, __wrap_hm_read_file;

bool __wrap_hm_path_exists(const char *path) {
    return is_within_reach(path) && __real_hm_path_exists(path);
}

hm_status __wrap_hm_read_file(const char *path, size_t most_bytes, char **text, size_t *size,
                              hm_error *error) {
    return is_within_reach(path) ? __real_hm_read_file(path, most_bytes, text, size, error)
                                 : HM_FAIL(error, HM_INVALID, "%s is out of reach", path);
}

static void lay_out_package(void) {
    static const char *const files[][2] = {
        {"arm/package.xml", "<package><name>renamed</name></package>"},
        {"arm/urdf/cloud.xyz", "0 0 0\n1 0 0\nnan 0 0\n0 2 0\n0 0 3\n"},
        {"arm/meshes/part.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"},
        {"arm/meshes/empty.stl", ""},
    };
    for (size_t i = 0; i < HM_COUNT(files); i++) {
        char *path = hm_path_from(scratch_folder(), files[i][0]), *folder = hm_folder_of(path);
        FILE *stream = hm_make_folders(folder, &(hm_error){0}) == HM_OK ? fopen(path, "w") : NULL;
        require(stream && fputs(files[i][1], stream) >= 0 && fclose(stream) == 0, "cannot write");
        free(folder);
        free(path);
    }
}

static size_t read_links(const hm_file *robot, const char *link, hm_geometry geometry) {
    hm_dataset bodies = {0};
    hm_error error = {""};
    hm_status status = hm_robot_read(robot, link, geometry, &bodies, &error);
    return require_sound(robot->path, status, &bodies, &error);
}

size_t fuzz_robot(const hm_file *file) {
    static char *path;
    if (!path) {
        lay_out_package();
        path = hm_path_from(scratch_folder(), "arm/urdf/robot.urdf");
    }
    hm_file robot = {path, file->bytes, file->size};
    if (!hm_robot_recognize(&robot))
        return 0;
    fenced = true;
    size_t points = read_links(&robot, NULL, HM_COLLISION);
    read_links(&robot, "/hand", HM_VISUAL);
    require(!hm_robot_has_mesh(&robot, "/"), "the robot reached out of its folder");
    fenced = false;
    return points;
}
