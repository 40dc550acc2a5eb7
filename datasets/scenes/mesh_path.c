#include "datasets/scenes/mesh_path.h"

#include "common/files.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/// Takes the path, and gives it back if something is there.
static char *if_present(char *path) {
    if (hm_path_exists(path))
        return path;
    free(path);
    return NULL;
}

/// A package's folder is often renamed by a download. Its manifest settles which it is; with none,
/// only the robot's own folder and the one above are believed.
static bool may_be_package(const char *folder, int levels_up, const char *package_path) {
    char *manifest = hm_path_from(folder, "package.xml"), *text = NULL;
    char *name = hm_format("<name>%.*s</name>", (int)strcspn(package_path, "/"), package_path);
    size_t size;
    bool has_manifest = hm_read_file(manifest, 1 << 20, &text, &size, &(hm_error){0}) == HM_OK;
    bool believed = has_manifest ? strstr(text, name) != NULL : levels_up <= 1;
    free(text);
    free(name);
    free(manifest);
    return believed;
}

/// `package_path` is "PACKAGE/meshes/arm.stl".
static char *in_named_folder(const char *folder, int levels_up, const char *package_path) {
    (void)levels_up;
    return if_present(hm_path_from(folder, package_path));
}

static char *in_renamed_folder(const char *folder, int levels_up, const char *package_path) {
    const char *slash = strchr(package_path, '/');
    if (!slash || !may_be_package(folder, levels_up, package_path))
        return NULL;
    return if_present(hm_format("%s%s", folder, slash));
}

static char *search_upwards(const char *start, const char *package_path,
                            char *(*look)(const char *, int, const char *)) {
    char *folder = realpath(start, NULL), *found = NULL;
    for (int levels_up = 0; folder && *folder && !found; levels_up++) {
        found = look(folder, levels_up, package_path);
        *strrchr(folder, '/') = '\0';
    }
    free(folder);
    return found;
}

static char *search_variable(const char *variable, const char *below, const char *package_path) {
    char *found = NULL;
    for (const char *entry = getenv(variable); entry && *entry && !found;) {
        int length = (int)strcspn(entry, ":");
        if (length > 0)
            found = if_present(hm_format("%.*s/%s/%s", length, entry, below, package_path));
        entry += length + (entry[length] == ':');
    }
    return found;
}

static char *search_packages(const char *folder, const char *package_path) {
    char *found = search_upwards(folder, package_path, in_named_folder);
    if (!found)
        found = search_variable("ROS_PACKAGE_PATH", ".", package_path);
    if (!found)
        found = search_variable("AMENT_PREFIX_PATH", "share", package_path);
    return found ? found : search_upwards(folder, package_path, in_renamed_folder);
}

hm_status hm_mesh_path(const char *robot_path, const char *address, char **path, hm_error *error) {
    const char *package_path = after_prefix(address, "package://");
    const char *file_path = after_prefix(address, "file://");
    if (!package_path && !file_path && strstr(address, "://"))
        return HM_FAIL(error, HM_INVALID,
                       "the mesh '%s' is not a local file; fetch it, and give its path", address);
    char *folder = hm_folder_of(robot_path);
    *path = package_path ? search_packages(folder, package_path)
                         : if_present(hm_path_from(folder, file_path ? file_path : address));
    free(folder);
    if (*path)
        return HM_OK;
    return HM_FAIL(error, HM_INVALID, "the mesh '%s' is missing; %s", address,
                   package_path ? "add the folder that holds its package to ROS_PACKAGE_PATH"
                                : "check the path, which starts from the robot's folder");
}
