#include "datasets/catalog.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/formats/format.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

#define FROM_CGAL(path)                                                                            \
    .package = "libcgal-demo", .source = "CGAL's example data, " path, .license = "CC0-1.0",       \
    .archive = "doc/libcgal-dev/data.tar.gz", .file = "data/" path

static const hm_catalog_entry entries[] = {
    {"bunny", "the Stanford bunny, closed", .package = "glmark2-data",
     .source = "Stanford Computer Graphics Laboratory, as shipped with glmark2",
     .license = "GPL-3.0-or-later", .file = "glmark2/models/bunny.obj"},
    {"elephant", "a figure with thin limbs", FROM_CGAL("meshes/elephant.off")},
    {"fandisk", "a machine part with sharp edges", FROM_CGAL("meshes/fandisk.off")},
    {"anchor", "a coarse machine part with holes", FROM_CGAL("meshes/anchor.off")},
    {"blade", "a long, thin, open surface", FROM_CGAL("meshes/blade.off")},
    {"knot1", "a knotted tube", FROM_CGAL("meshes/knot1.off")},
    {"plane", "a flat square", FROM_CGAL("meshes/plane.off")},
    {"kitten", "a scanned figure, points only", FROM_CGAL("points_3/kitten.xyz")},
    {"radar", "points on a sphere, nearly all on the hull", FROM_CGAL("points_3/radar.xyz")},
    {"wuson", "a game character", .package = "assimp-testmodels",
     .source = "Open Asset Import Library's test models, STL/Wuson.stl", .license = "BSD-3-Clause",
     .file = "assimp/models/STL/Wuson.stl"},
    {0},
};

enum { ENTRY_COUNT = HM_COUNT(entries) - 1, LARGEST_MEMBER = 64 << 20 };

/// Reaching a member means inflating all before it, so one pass keeps every one that is listed.
static hm_file unpacked[ENTRY_COUNT];

const hm_catalog_entry *hm_catalog(void) {
    return entries;
}

/// The path of a file in the first share folder that has it, for the caller to free; or NULL.
static char *find_shared(const char *file) {
    const char *listed = getenv("XDG_DATA_DIRS");
    char *folders = hm_copy_text(listed && *listed ? listed : "/usr/local/share:/usr/share");
    char *rest = folders, *path = NULL;
    for (const char *folder; !path && (folder = strsep(&rest, ":"));) {
        path = hm_path_from(folder, file);
        if (!hm_path_exists(path)) {
            free(path);
            path = NULL;
        }
    }
    free(folders);
    return path;
}

static void keep_if_listed(struct archive *archive, struct archive_entry *member) {
    const char *name = archive_entry_pathname(member);
    size_t size = (size_t)archive_entry_size(member);
    for (size_t i = 0; name && size <= LARGEST_MEMBER && i < ENTRY_COUNT; i++) {
        if (unpacked[i].bytes || strcmp(name, entries[i].file) != 0)
            continue;
        char *bytes = hm_allocate(size, 1);
        if (archive_read_data(archive, bytes, size) == (la_ssize_t)size)
            unpacked[i] = (hm_file){.path = entries[i].file, .bytes = bytes, .size = size};
        else
            free(bytes);
    }
}

static void unpack(const char *path) {
    struct archive *archive = archive_read_new();
    if (!archive)
        hm_out_of_memory();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_tar(archive);
    struct archive_entry *member;
    if (archive_read_open_filename(archive, path, 1 << 16) == ARCHIVE_OK)
        while (archive_read_next_header(archive, &member) == ARCHIVE_OK)
            keep_if_listed(archive, member);
    archive_read_free(archive);
}

static hm_status read_member(const char *path, const hm_catalog_entry *entry, hm_model *model,
                             hm_error *error) {
    const hm_file *member = &unpacked[entry - entries];
    if (!member->bytes)
        unpack(path);
    if (!member->bytes)
        return HM_FAIL(error, HM_INVALID, "%s: cannot unpack %s; reinstall the package %s", path,
                       entry->file, entry->package);
    return hm_file_read(member, model, error);
}

static hm_status read_loose(const char *path, hm_model *model, hm_error *error) {
    hm_file file;
    HM_TRY(hm_file_open(path, &file, error));
    hm_status status = hm_file_read(&file, model, error);
    hm_file_close(&file);
    return status;
}

static hm_status load(const hm_catalog_entry *entry, hm_model *model, hm_error *error) {
    char *path = find_shared(entry->archive ? entry->archive : entry->file);
    if (!path)
        return HM_FAIL(error, HM_UNSUPPORTED,
                       "not installed; install the package %s (sudo apt install %s)",
                       entry->package, entry->package);
    hm_status status =
        entry->archive ? read_member(path, entry, model, error) : read_loose(path, model, error);
    free(path);
    if (status != HM_OK)
        return status;
    model->name = hm_format("real:%s", entry->name);
    model->input = hm_copy_text(model->name);
    model->source = hm_format("%s (Debian package %s)", entry->source, entry->package);
    model->license = hm_copy_text(entry->license);
    return HM_OK;
}

hm_status hm_catalog_load(const char *name, hm_model *model, hm_error *error) {
    const char *names[ENTRY_COUNT];
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        if (strcasecmp(name, entries[i].name) == 0)
            return load(&entries[i], model, error);
        names[i] = entries[i].name;
    }
    return HM_FAIL_UNKNOWN(error, "model", name, names, ENTRY_COUNT);
}
