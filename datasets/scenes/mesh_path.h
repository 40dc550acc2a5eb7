/// Finding the meshes that a robot names.
#ifndef DATASETS_SCENES_MESH_PATH_H
#define DATASETS_SCENES_MESH_PATH_H

#include "common/error.h"

/// Gives the existing file, for the caller to free, that a package://, file:// or plain path in
/// the robot's file stands for. The message does not name the robot.
hm_status hm_mesh_path(const char *robot_path, const char *address, char **path, hm_error *error);

#endif
