/// The triangles in which two meshes touch: every pair, less those that plain boxes rule out.
#ifndef HARNESS_ORACLE_MESHES_H
#define HARNESS_ORACLE_MESHES_H

#include <hullmark/mesh.h>

typedef struct hm_oracle_mesh hm_oracle_mesh;

/// Borrows the body's arrays. It must have triangles.
hm_oracle_mesh *hm_oracle_mesh_create(const hm_body *body);

void hm_oracle_mesh_free(hm_oracle_mesh *mesh);

/// Call this when the borrowed points have moved.
void hm_oracle_mesh_update(hm_oracle_mesh *mesh);

/// A triangle's corners, where the pose puts them; with NULL, where they are.
void hm_oracle_corners(const hm_body *body, uint32_t triangle, const hm_pose *pose,
                       hm_vec3 corners[3]);

/// Tells whether the search should go on.
typedef bool hm_contact_visitor(void *context, hm_pair pair);

/// Visits each pair that touches, and tells whether it got to the end.
bool hm_oracle_visit_contacts(const hm_oracle_mesh *a, const hm_oracle_mesh *b, const hm_pose *pose,
                              hm_contact_visitor *visit, void *context);

#endif
