#include "datasets/scenes/mesh_path.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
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

/// Gazebo's model:// names a folder as package:// does.
static const char *in_package(const char *address) {
    const char *package_path = after_prefix(address, "package://");
    return package_path ? package_path : after_prefix(address, "model://");
}

static char *search(const char *folder, const char *address) {
    const char *file_path = after_prefix(address, "file://");
    return in_package(address) ? search_packages(folder, in_package(address))
                               : if_present(hm_path_from(folder, file_path ? file_path : address));
}

/// Undoes a URL's escapes and Windows's backslashes, and trims the end.
static void tidy(char *address) {
    char *end = address;
    for (const char *at = address; *at; at++, end++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *end = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end = (char)(*at == '\\' ? '/' : *at);
        }
    }
    while (end > address && end[-1] == ' ')
        end--;
    *end = '\0';
}

/// Where a robot was made, part.STL and part.stl may have been one file.
static void swap_extension_case(char *address) {
    for (char *at = strrchr(hm_file_name(address), '.'); at && *at; at++)
        *at = (char)(isupper((unsigned char)*at) ? tolower((unsigned char)*at)
                                                 : toupper((unsigned char)*at));
}

hm_status hm_mesh_path(const char *robot_path, const char *address, char **path, hm_error *error) {
    static void (*const respellings[])(char *) = {tidy, swap_extension_case};
    address += strspn(address, " ");
    if (!in_package(address) && !after_prefix(address, "file://") && strstr(address, "://"))
        return HM_FAIL(error, HM_INVALID,
                       "the mesh '%s' is not a local file; fetch it, and give its path", address);
    char *folder = hm_folder_of(robot_path), *spelling = hm_copy_text(address);
    *path = search(folder, spelling);
    for (size_t i = 0; i < HM_COUNT(respellings) && !*path; i++) {
        respellings[i](spelling);
        *path = search(folder, spelling);
    }
    free(spelling);
    free(folder);
    if (*path)
        return HM_OK;
    return HM_FAIL(error, HM_INVALID, "the mesh '%s' is missing; %s", address,
                   in_package(address) ? "add the folder that holds its package to ROS_PACKAGE_PATH"
                                       : "check the path, which starts from the robot's folder");
}
