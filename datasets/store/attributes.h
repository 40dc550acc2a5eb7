/// The attributes of HDF5 objects, as h5py writes and reads them.
#ifndef DATASETS_STORE_ATTRIBUTES_H
#define DATASETS_STORE_ATTRIBUTES_H

#include <hdf5.h>
#include <stdbool.h>

/// A string of fixed or variable length, for the caller to free; NULL if there is none.
char *hm_attribute_text(hid_t object, const char *name);

/// A number of any type, or NaN if there is none.
double hm_attribute_number(hid_t object, const char *name);

/// Writes nothing, successfully, for NULL.
bool hm_attribute_set_text(hid_t object, const char *name, const char *text);

bool hm_attribute_set_integer(hid_t object, const char *name, int number);

#endif
