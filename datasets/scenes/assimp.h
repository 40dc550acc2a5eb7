/// Flattens a scene with assimp. The library is slow to load and trusts its files, so it is loaded
/// only when needed, and only in a confined process.
#ifndef DATASETS_SCENES_ASSIMP_H
#define DATASETS_SCENES_ASSIMP_H

#include "datasets/scenes/outline.h"

typedef struct {
    const char *name;
    const char *extension; ///< Which also picks assimp's importer.
    bool (*recognize)(const hm_file *file);
    /// One of mend.h, or NULL.
    hm_status (*mend)(const hm_file *file, hm_file *mended, hm_error *error);
    /// One of outline.h, or NULL.
    hm_status (*outline)(const hm_file *file, hm_outline *outline, hm_error *error);
    const char *units; ///< Of what assimp gives, or NULL.
    bool turned;       ///< assimp turns its z axis to y, and has no setting against that.
} hm_scene_format;

/// Joins every instance of every mesh in one welded body. HM_GAVE_UP if assimp crashes or runs out
/// of time. The message does not name the file.
hm_status hm_assimp_read(const hm_file *file, const hm_scene_format *format, hm_model *model,
                         hm_error *error);

#endif
