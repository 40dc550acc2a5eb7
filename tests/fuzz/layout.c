/// libhdf5 trusts its bytes, so the input is a recipe for a valid file, which our reader then
/// opens. A line that makes no sense, or that HDF5 turns down, does nothing.
///
///     group PATH
///     array PATH TYPE FIRST LENGTH...            holds FIRST, FIRST + 1, FIRST + 2, FIRST...
///     attribute PATH NAME TYPE FIRST LENGTH...
///     text PATH NAME TEXT
///     hard|soft|external PATH TARGET             an external link leads back into the file
///     open PATH                                  as after the colon of an input
///
/// A TYPE is one of simple_type(), or a compound such as x=f8,y=i2.
#include "common/files.h"
#include "datasets/store/attributes.h"
#include "datasets/store/store.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

/// Arrays in between would be slow to read, and prove no more. Huge ones are left unwritten.
enum { MOST_WRITTEN = 600, LEAST_HUGE = 1 << 27, MOST_RANK = 4, MOST_WORDS = 5 + MOST_RANK };

typedef struct {
    const char *path;
    hid_t file, with_parents;
    const char *group_to_open;
} writing;

static hid_t string_type(size_t size) {
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, size);
    return type;
}

static hid_t flag_type(void) {
    hid_t type = H5Tenum_create(H5T_NATIVE_INT8);
    H5Tenum_insert(type, "FALSE", &(int8_t){0});
    H5Tenum_insert(type, "TRUE", &(int8_t){1});
    return type;
}

static hid_t simple_type(const char *name) {
    switch (name[0]) {
    case 'f':
        return H5Tcopy(name[1] == '4' ? H5T_IEEE_F32BE : H5T_IEEE_F64LE);
    case 'i':
        return H5Tcopy(name[1] == '2' ? H5T_STD_I16BE : H5T_STD_I64LE);
    case 'u':
        return H5Tcopy(name[1] == '1' ? H5T_STD_U8LE : H5T_STD_U64LE);
    case 's':
        return string_type(5);
    case 'S':
        return string_type(H5T_VARIABLE);
    case 'b':
        return flag_type();
    case 'v':
        return H5Tvlen_create(H5T_NATIVE_DOUBLE);
    case 'a':
        return H5Tarray_create2(H5T_NATIVE_FLOAT, 1, (hsize_t[]){3});
    default:
        return H5Tcreate(H5T_OPAQUE, 3);
    }
}

static hid_t type_named(char *name) {
    enum { MEMBER_SIZE = 16 };
    if (!strchr(name, '='))
        return simple_type(name);
    hid_t type = H5Tcreate(H5T_COMPOUND, MOST_WORDS * MEMBER_SIZE);
    for (size_t i = 0; i < MOST_WORDS && name; i++) {
        char *kind = strsep(&name, ","), *member = strsep(&kind, "=");
        hid_t part = simple_type(kind ? kind : "f8");
        H5Tinsert(type, member, i * MEMBER_SIZE, part);
        H5Tclose(part);
    }
    return type;
}

/// What the words "TYPE FIRST LENGTH..." describe.
typedef struct {
    hid_t type, space;
    int rank;
    double count, numbers[MOST_WRITTEN];
} contents;

static contents contents_of(char **words) {
    contents made = {type_named(words[0]), .count = 1};
    hsize_t lengths[MOST_RANK];
    for (; made.rank < MOST_RANK && *words[2 + made.rank]; made.rank++) {
        lengths[made.rank] = (uint32_t)strtoul(words[2 + made.rank], NULL, 10);
        made.count *= (double)lengths[made.rank];
    }
    bool is_wanted = made.count <= MOST_WRITTEN || (made.count >= LEAST_HUGE && made.count < 1e15);
    made.space = is_wanted ? H5Screate_simple(made.rank, lengths, NULL) : H5I_INVALID_HID;
    double first = strtod(words[1], NULL);
    for (int i = 0; i < MOST_WRITTEN; i++)
        made.numbers[i] = first + i % 3;
    return made;
}

static void add_array(const writing *out, char **words) {
    contents made = contents_of(words + 1);
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    if (made.count > MOST_WRITTEN)
        H5Pset_chunk(creation, made.rank, (hsize_t[MOST_RANK]){1, 1, 1, 1});
    hid_t array = H5Dcreate2(out->file, words[0], made.type, made.space, out->with_parents,
                             creation, H5P_DEFAULT);
    if (made.count <= MOST_WRITTEN) // Types that take no numbers keep their zeros.
        H5Dwrite(array, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, made.numbers);
    H5Dclose(array);
    H5Pclose(creation);
    H5Sclose(made.space);
    H5Tclose(made.type);
}

static void add_attribute(const writing *out, char **words) {
    contents made = contents_of(words + 2);
    hid_t object = H5Oopen(out->file, words[0], H5P_DEFAULT);
    if (made.count > 0 && made.count <= MOST_WRITTEN) {
        hid_t attribute =
            H5Acreate2(object, words[1], made.type, made.space, H5P_DEFAULT, H5P_DEFAULT);
        H5Awrite(attribute, H5T_NATIVE_DOUBLE, made.numbers);
        H5Aclose(attribute);
    }
    H5Oclose(object);
    H5Sclose(made.space);
    H5Tclose(made.type);
}

static void add_text(const writing *out, char **words) {
    hid_t object = H5Oopen(out->file, words[0], H5P_DEFAULT);
    hm_attribute_set_text(object, words[1], words[2]);
    H5Oclose(object);
}

static void follow(writing *out, char *line) {
    char *words[MOST_WORDS];
    for (size_t i = 0; i < MOST_WORDS; i++)
        words[i] = line ? strsep(&line, " ") : "";
    const char *verb = words[0], *path = words[1], *target = words[2];
    if (strcmp(verb, "group") == 0)
        H5Gclose(H5Gcreate2(out->file, path, out->with_parents, H5P_DEFAULT, H5P_DEFAULT));
    else if (strcmp(verb, "array") == 0)
        add_array(out, words + 1);
    else if (strcmp(verb, "attribute") == 0)
        add_attribute(out, words + 1);
    else if (strcmp(verb, "text") == 0)
        add_text(out, words + 1);
    else if (strcmp(verb, "hard") == 0)
        H5Lcreate_hard(out->file, target, out->file, path, out->with_parents, H5P_DEFAULT);
    else if (strcmp(verb, "soft") == 0)
        H5Lcreate_soft(target, out->file, path, out->with_parents, H5P_DEFAULT);
    else if (strcmp(verb, "external") == 0)
        H5Lcreate_external(out->path, target, out->file, path, out->with_parents, H5P_DEFAULT);
    else if (strcmp(verb, "open") == 0)
        out->group_to_open = path;
}

/// Returns the group to open, within the recipe, or NULL.
static const char *write_file(const char *path, char *recipe) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    writing out = {path, H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT),
                   H5Pcreate(H5P_LINK_CREATE)};
    require(out.file >= 0, "cannot create the file; the reader may have left it open");
    H5Pset_create_intermediate_group(out.with_parents, true);
    while (recipe)
        follow(&out, strsep(&recipe, "\n"));
    H5Pclose(out.with_parents);
    H5Fclose(out.file);
    return out.group_to_open;
}

size_t fuzz_layout(const hm_file *file) {
    char *path = hm_path_from(scratch_folder(), "layout.h5");
    char *recipe = strndup(file->bytes, file->size);
    hm_dataset bodies = {0};
    hm_error error = {""};
    hm_status status = hm_store_read(path, write_file(path, recipe), &bodies, &error);
    size_t points = require_sound(path, status, &bodies, &error);
    free(recipe);
    free(path);
    return points;
}
