/// The task `overlap`: whether two bodies' proxies meet, once they have been moved.
#ifndef HULLMARK_MODULES_OVERLAP_H
#define HULLMARK_MODULES_OVERLAP_H

#include <hullmark/module.h>
#include <hullmark/overlap.h>

#define HM_LARGEST_MOVED_SIZE 65536

/// An HM_EXACT module answers for its proxies. An HM_HEURISTIC one may also say that proxies meet
/// when they do not. None may miss a contact.
typedef struct {
    hm_module_info info;
    size_t moved_size; ///< The bytes that update() writes, from 1 to HM_LARGEST_MOVED_SIZE.
    /// Timed as set-up. Fits one body, which stays valid until release().
    hm_status (*prepare)(hm_call *call, const hm_body *body, void **proxy);
    /// Timed. Moves a proxy into the world. `moved` is aligned for any type of that size, and is
    /// not freed. Many may be written before the first is tested.
    hm_status (*update)(const void *proxy, const hm_affine *transform, void *moved);
    /// Timed. The bytes of `cache` start at zero, and pass from each test of a pair to the next.
    hm_status (*test)(hm_call *call, const void *moved_a, const void *moved_b, hm_gjk_cache *cache,
                      bool *overlap);
    void (*release)(void *proxy);

    // The judge must see the proxies, so a module has exactly one of these. Neither is timed.

    /// For a proxy that update() rebuilds in the world: its shape there, of any type but a hull.
    /// A DOP needs no polytope, and is judged by its slabs.
    void (*show_moved)(const void *moved, hm_shape *shape);
    /// For a proxy that the transform carries exactly: its convex parts in the body's own frame,
    /// and how many they are.
    const hm_shape *(*show_parts)(const void *proxy, size_t *count);
} hm_overlap_module;

#define HM_OVERLAP_VERSION 1
#define HM_OVERLAP_INFO                                                                            \
    .size = sizeof(hm_overlap_module), .task = "overlap", .version = HM_OVERLAP_VERSION

#endif
