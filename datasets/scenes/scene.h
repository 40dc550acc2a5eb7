/// Files of one body, scenes among them: glTF, GLB, Collada, FBX and 3DS.
#ifndef DATASETS_SCENES_SCENE_H
#define DATASETS_SCENES_SCENE_H

#include "datasets/dataset.h"
#include "datasets/formats/file.h"

/// Whether the path's extension is that of a scene, before any ".gz".
bool hm_is_scene_name(const char *path);

/// As hm_file_open(), and unpacks a gzipped scene or robot. Other files unpack as they are read.
hm_status hm_scene_or_file_open(const char *path, hm_file *file, hm_error *error);

/// As hm_file_read(), and scenes too.
hm_status hm_scene_or_file_read(const hm_file *file, hm_model *model, hm_error *error);

#endif
