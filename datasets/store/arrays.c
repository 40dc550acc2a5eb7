#include "datasets/store/arrays.h"

enum { ALWAYS_SMALL = 64 << 20 };

hm_status hm_array_check_expansion(hid_t array, const char *name, hm_error *error) {
    hid_t type = H5Dget_type(array), space = H5Dget_space(array);
    double bytes = (double)H5Sget_simple_extent_npoints(space) * (double)H5Tget_size(type);
    H5Tclose(type);
    H5Sclose(space);
    if (bytes > ALWAYS_SMALL &&
        bytes / HM_MOST_ARRAY_EXPANSION > (double)H5Dget_storage_size(array))
        return HM_FAIL(error, HM_INVALID,
                       "'%s' claims %.0f bytes, but stores next to nothing; write the file again",
                       name, bytes);
    return HM_OK;
}

hm_status hm_array_fail_unreadable(const char *name, hm_error *error) {
    return HM_FAIL(error, HM_INVALID,
                   "'%s' is damaged, or packed by a filter that HDF5 lacks (such as lzf); "
                   "write it again with gzip or no compression",
                   name);
}

hm_array_shape hm_array_shape_of(hid_t object) {
    hm_array_shape found = {.lengths = {1, 1, 1}, .class = H5T_NO_CLASS};
    if (H5Iget_type(object) != H5I_DATASET)
        return found;
    hid_t space = H5Dget_space(object), type = H5Dget_type(object);
    int rank = H5Sget_simple_extent_ndims(space);
    if (rank >= 1 && rank <= 3 && H5Sget_simple_extent_dims(space, found.lengths, NULL) >= 0)
        found.rank = rank;
    found.class = H5Tget_class(type);
    H5Sclose(space);
    H5Tclose(type);
    return found;
}

hm_status hm_array_read_rows(hid_t array, const char *name, const char *member, size_t first,
                             size_t count, double *numbers, hm_error *error) {
    hm_array_shape part = hm_array_shape_of(array);
    part.lengths[0] = count;
    hid_t from = H5Dget_space(array), to = H5Screate_simple(part.rank, part.lengths, NULL);
    H5Sselect_hyperslab(from, H5S_SELECT_SET, (hsize_t[]){first, 0, 0}, NULL, part.lengths, NULL);
    hid_t type = member ? H5Tcreate(H5T_COMPOUND, sizeof *numbers) : H5Tcopy(H5T_NATIVE_DOUBLE);
    if (member)
        H5Tinsert(type, member, 0, H5T_NATIVE_DOUBLE);
    bool read = H5Dread(array, type, to, from, H5P_DEFAULT, numbers) >= 0;
    H5Tclose(type);
    H5Sclose(from);
    H5Sclose(to);
    return read ? HM_OK : hm_array_fail_unreadable(name, error);
}
