/// What the textbook tree asks of a kind of volume. Each kind is a file that ends in its table.
#ifndef ALGORITHMS_MESH_TREE_VOLUME_H
#define ALGORITHMS_MESH_TREE_VOLUME_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

/// Aligned volumes over this many corners are realigned from the corners themselves, which are no
/// more than their own would be.
enum { HM_FEW_CORNERS = 12 };

/// What a node holds.
typedef struct {
    hm_points corners;       ///< Three for each triangle.
    const void *children[2]; ///< Their volumes; NULL for a leaf.
} hm_contents;

/// A volume of B, in A's frame.
typedef union {
    hm_sphere sphere;
    hm_aabb aabb;
    hm_obb obb;
    hm_dop dop;
} hm_moved_volume;

typedef struct {
    hm_pose pose;
    double margin; ///< How far all the roundings of a fit, a move and a test can take a surface.
} hm_move;

typedef struct hm_volume_table hm_volume_table;

struct hm_volume_table {
    size_t size;   ///< Of a fitted volume, which starts as zeros.
    int k;         ///< A DOP's.
    bool oriented; ///< Nodes are split across their principal axis, not a coordinate axis.
    /// Sets `girth` to a squared length across it.
    hm_status (*fit)(const hm_volume_table *kind, const hm_contents *contents, void *volume,
                     double *girth);
    /// Grows it by the margin too.
    void (*move)(const hm_volume_table *kind, const void *volume, hm_points corners,
                 const hm_move *move, hm_moved_volume *moved);
    bool (*meets)(const void *volume, const hm_moved_volume *moved);
    void (*release)(void *volume); ///< NULL if it owns nothing.
};

extern const hm_volume_table hm_sphere_volume, hm_aabb_volume, hm_obb_volume, hm_dop14_volume,
    hm_dop18_volume, hm_dop26_volume;

#endif
