/// The attributes of HDF5 objects, as h5py writes and reads them.
#ifndef DATASETS_STORE_ATTRIBUTES_H
#define DATASETS_STORE_ATTRIBUTES_H

#include <hullmark/core.h>

#include <hdf5.h>

/// A string of fixed or variable length, for the caller to free; NULL if there is none.
char *hm_attribute_text(hid_t object, const char *name);

/// A number of any type, or NaN if there is none.
double hm_attribute_number(hid_t object, const char *name);

/// False unless it is the 4 by 4 matrix of a rigid motion, to single precision.
bool hm_attribute_pose(hid_t object, const char *name, hm_pose *pose);

/// Writes nothing, successfully, for NULL.
bool hm_attribute_set_text(hid_t object, const char *name, const char *text);

bool hm_attribute_set_integer(hid_t object, const char *name, int number);

bool hm_attribute_set_pose(hid_t object, const char *name, const hm_pose *pose);

#endif
