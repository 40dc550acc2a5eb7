/// The dataset file: HDF5, with one group a body. docs/formats.md gives the layout.
#ifndef DATASETS_STORE_STORE_H
#define DATASETS_STORE_STORE_H

#include "datasets/dataset.h"
#include "datasets/formats/file.h"

#define HM_STORE_FORMAT "hullmark-dataset"
#define HM_STORE_VERSION 1

/// Whether the bytes are those of an HDF5 file.
bool hm_store_recognize(const char *bytes, size_t size);

/// Adds the file's bodies to the dataset, or none on failure. `group` is NULL for all of them,
/// or names one body, an array of points, or a group with bodies below it.
hm_status hm_store_read(const char *path, const char *group, hm_dataset *dataset, hm_error *error);

/// The same in a process of its own, because libhdf5 crashes or hangs on some damaged files.
hm_status hm_store_read_guarded(const hm_file *file, const char *group, hm_dataset *dataset,
                                hm_error *error);

/// Writes the bodies in order. A failure leaves an existing file whole.
hm_status hm_store_write(const char *path, const hm_dataset *dataset, hm_error *error);

/// A dataset file in the caller's memory.
typedef struct {
    char *bytes;
    size_t capacity, size;
} hm_store_image;

/// Where a body's arrays lie in an image: multiples of 64, and 0 for those that it lacks.
typedef struct {
    size_t points, triangles, labels, values;
} hm_store_offsets;

/// A capacity that is enough for these models.
size_t hm_store_capacity(const hm_model *models, size_t count);

/// Writes the models into the image and sets its size. `offsets` is NULL, or has one a model.
hm_status hm_store_build(const hm_model *models, size_t count, hm_store_image *image,
                         hm_store_offsets *offsets, hm_error *error);

#endif
