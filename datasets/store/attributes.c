#include "datasets/store/attributes.h"

#include "common/memory.h"
#include "common/text.h"

#include <math.h>
#include <stdlib.h>

/// Opens an attribute if it holds exactly one value.
static hid_t open_single(hid_t object, const char *name) {
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT), space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) != 1) {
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
    // HDF5 will not convert between character sets, so this reads with the attribute's own type.
    hid_t attribute = open_single(object, name), type = H5Aget_type(attribute);
    char *text = H5Tget_class(type) == H5T_STRING ? read_text(attribute, type) : NULL;
    H5Tclose(type);
    H5Aclose(attribute);
    return text;
}

double hm_attribute_number(hid_t object, const char *name) {
    double number;
    char *text = hm_attribute_text(object, name);
    hid_t attribute = open_single(object, name);
    bool found =
        text ? hm_parse_number(text, &number) : H5Aread(attribute, H5T_NATIVE_DOUBLE, &number) >= 0;
    H5Aclose(attribute);
    free(text);
    return found ? number : (double)NAN;
}

static bool set(hid_t object, const char *name, hid_t type, const void *value) {
    hid_t space = H5Screate(H5S_SCALAR);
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
    bool written = set(object, name, type, &text);
    H5Tclose(type);
    return written;
}

bool hm_attribute_set_integer(hid_t object, const char *name, int number) {
    return set(object, name, H5T_NATIVE_INT, &number);
}
