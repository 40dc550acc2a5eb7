/// Second chances for files that other programs open and assimp refuses. Each function gives a
/// mended copy for hm_file_close(); or HM_INVALID, with a better account of the fault than
/// assimp's; or HM_UNSUPPORTED, with no message, if it has neither.
#ifndef DATASETS_SCENES_MEND_H
#define DATASETS_SCENES_MEND_H

#include "datasets/formats/file.h"

/// Pads the JSON to a multiple of four bytes, which some exporters forget.
hm_status hm_glb_mend(const hm_file *file, hm_file *mended, hm_error *error);

/// Mends nothing, but finds the line at which the JSON goes wrong.
hm_status hm_gltf_mend(const hm_file *file, hm_file *mended, hm_error *error);

/// Turns the text to UTF-8, and leaves out looks and motion, where assimp is strict for nothing.
hm_status hm_collada_mend(const hm_file *file, hm_file *mended, hm_error *error);

#endif
