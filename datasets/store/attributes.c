#include "datasets/store/attributes.h"

#include "common/memory.h"
#include "common/text.h"

#include <hullmark/vector.h>

#include <math.h>
#include <stdlib.h>

/// Opens an attribute if it holds exactly `count` values.
static hid_t open_sized(hid_t object, const char *name, hssize_t count) {
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT), space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) != count) {
        H5Aclose(attribute);
        attribute = H5I_INVALID_HID;
    }
    H5Sclose(space);
    return attribute;
}

static char *read_text(hid_t attribute, hid_t type) {
    if (H5Tis_variable_str(type) > 0) {
        char *held = NULL;
        char *text = H5Aread(attribute, type, &held) >= 0 && held ? hm_copy_text(held) : NULL;
        H5free_memory(held);
        return text;
    }
    char *text = hm_allocate(H5Tget_size(type) + 1, 1);
    if (H5Aread(attribute, type, text) >= 0)
        return text;
    free(text);
    return NULL;
}

char *hm_attribute_text(hid_t object, const char *name) {
    if (H5Aexists(object, name) <= 0) // Far quicker than failing to open it.
        return NULL;
    // HDF5 will not convert between character sets, so this reads with the attribute's own type.
    hid_t attribute = open_sized(object, name, 1), type = H5Aget_type(attribute);
    char *text = H5Tget_class(type) == H5T_STRING ? read_text(attribute, type) : NULL;
    H5Tclose(type);
    H5Aclose(attribute);
    return text;
}

double hm_attribute_number(hid_t object, const char *name) {
    double number;
    char *text = hm_attribute_text(object, name);
    hid_t attribute = open_sized(object, name, 1);
    bool found =
        text ? hm_parse_number(text, &number) : H5Aread(attribute, H5T_NATIVE_DOUBLE, &number) >= 0;
    H5Aclose(attribute);
    free(text);
    return found ? number : (double)NAN;
}

static bool is_rotation(const hm_vec3 rows[3]) {
    const double slack = 1e-5;
    for (int i = 0; i < 3; i++) {
        hm_vec3 expected = hm_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
        if (!(hm_length(hm_sub(rows[i], expected)) < slack && fabs(hm_length(rows[i]) - 1) < slack))
            return false;
    }
    return true;
}

bool hm_attribute_pose(hid_t object, const char *name, hm_pose *pose) {
    double matrix[4][4];
    hid_t attribute = open_sized(object, name, 4 * 4);
    bool read = H5Aread(attribute, H5T_NATIVE_DOUBLE, matrix) >= 0;
    H5Aclose(attribute);
    if (!read || matrix[3][0] != 0 || matrix[3][1] != 0 || matrix[3][2] != 0 || matrix[3][3] != 1)
        return false;
    for (int i = 0; i < 3; i++)
        pose->rotation[i] = (hm_vec3){matrix[i][0], matrix[i][1], matrix[i][2]};
    pose->translation = (hm_vec3){matrix[0][3], matrix[1][3], matrix[2][3]};
    return is_rotation(pose->rotation) && hm_finite(pose->translation);
}

/// Takes over the space.
static bool set(hid_t object, const char *name, hid_t type, hid_t space, const void *value) {
    hid_t attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    bool written = H5Awrite(attribute, type, value) >= 0;
    H5Aclose(attribute);
    H5Sclose(space);
    return written;
}

bool hm_attribute_set_text(hid_t object, const char *name, const char *text) {
    if (!text)
        return true;
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    bool written = set(object, name, type, H5Screate(H5S_SCALAR), &text);
    H5Tclose(type);
    return written;
}

bool hm_attribute_set_integer(hid_t object, const char *name, int number) {
    return set(object, name, H5T_NATIVE_INT, H5Screate(H5S_SCALAR), &number);
}

bool hm_attribute_set_pose(hid_t object, const char *name, const hm_pose *pose) {
    const hm_vec3 *rows = pose->rotation;
    const double matrix[4][4] = {
        {rows[0].x, rows[0].y, rows[0].z, pose->translation.x},
        {rows[1].x, rows[1].y, rows[1].z, pose->translation.y},
        {rows[2].x, rows[2].y, rows[2].z, pose->translation.z},
        {0, 0, 0, 1},
    };
    return set(object, name, H5T_NATIVE_DOUBLE, H5Screate_simple(2, (hsize_t[]){4, 4}, NULL),
               matrix);
}
