/// What libFuzzer calls, and the tests replay. Each target aborts unless the bytes give sound
/// bodies or a refusal that names the file, and returns the number of points: 0 for a refusal.
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "datasets/dataset.h"
#include "datasets/formats/file.h"

/// Picks the target by the name's extension.
size_t read_soundly(const char *name, const void *bytes, size_t size);

size_t fuzz_format(const hm_file *file);

size_t fuzz_robot(const hm_file *file);

/// The file describes the HDF5 file to write and read.
size_t fuzz_layout(const hm_file *file);

/// Covers what we do to a scene before assimp sees it, so it finds no points.
size_t fuzz_scene(const hm_file *file);

void require(bool holds, const char *otherwise);

/// Judges a reading of the file, frees the bodies, and returns their number of points.
size_t require_sound(const char *path, hm_status status, hm_dataset *bodies, const hm_error *error);

/// An empty folder of this process's own, which is removed at exit.
const char *scratch_folder(void);

#endif
