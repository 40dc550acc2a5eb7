/// Where two meshes touch, and how far apart they are. Meshes are hollow, and need not be closed or
/// manifold. Body A stays in its own frame, and a pose places B in it: B's vertices are where
/// hm_pose_apply() puts them. Wherever a call takes `work` or `cache`, NULL is allowed.
#ifndef HULLMARK_MESH_H
#define HULLMARK_MESH_H

#include <hullmark/distance.h>

/// Whether two triangles share a point. Exact, for coplanar ones too, and for those that have
/// collapsed to a segment or a point.
HM_API bool hm_triangles_touch(const hm_vec3 a[3], const hm_vec3 b[3]);

typedef enum { HM_FIRST_CONTACT, HM_ALL_CONTACTS } hm_contacts_wanted;

/// As hm_bvh_collide(), by testing every pair of triangles.
HM_API hm_status hm_naive_collide(const hm_body *a, const hm_body *b, const hm_pose *pose,
                                  hm_contacts_wanted wanted, hm_pair_list *contacts, hm_work *work);

/// A hierarchy of boxes over a mesh, of about 80 bytes a triangle. It borrows the body's arrays.
/// Threads may share one.
typedef struct hm_bvh hm_bvh;

/// HM_UNSUPPORTED for a body with no triangles.
HM_API hm_status hm_bvh_create(const hm_body *body, hm_bvh **tree);
HM_API void hm_bvh_free(hm_bvh *tree);

/// Fits the boxes to the same mesh with its points moved, and borrows those instead. Answers stay
/// right however far they move, but come more slowly. After a failure, only free or refit the tree.
HM_API hm_status hm_bvh_refit(hm_bvh *tree, hm_points points);

/// What one query leaves for the next on the same two trees. Start it at zero.
typedef struct {
    uint32_t opaque[8];
} hm_bvh_cache;

/// Empties the list, and adds one pair of triangles that touch, or all such pairs.
HM_API hm_status hm_bvh_collide(const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                                hm_contacts_wanted wanted, hm_bvh_cache *cache,
                                hm_pair_list *contacts, hm_work *work);

/// The least gap between the surfaces; 0, at a shared point, if they touch. `between` may be NULL.
HM_API hm_status hm_bvh_distance(const hm_bvh *a, const hm_bvh *b, const hm_pose *pose,
                                 hm_bvh_cache *cache, hm_gap *gap, hm_pair *between, hm_work *work);

/// The point of the surface that is nearest to `point`, both in the body's frame. This maps a
/// contact that was found on a proxy back to the body. `triangle` may be NULL.
HM_API hm_status hm_bvh_nearest(const hm_bvh *tree, hm_vec3 point, hm_vec3 *nearest,
                                uint32_t *triangle);

#endif
