/// Overlap modules that each spoil a right answer in one way, and two that keep their promises.
#include <hullmark/bounds.h>
#include <hullmark/modules/overlap.h>
#include <hullmark/vector.h>

#include <stdlib.h>

/// The body's AABB, and that box's two halves.
static hm_status prepare(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape box = {HM_SHAPE_AABB}, *shapes;
    if (hm_aabb_fit(body->points, &box.aabb) != HM_OK || !(shapes = malloc(3 * sizeof *shapes)))
        return HM_NO_MEMORY;
    shapes[0] = shapes[1] = shapes[2] = box;
    shapes[1].aabb.max.x = shapes[2].aabb.min.x = (box.aabb.min.x + box.aabb.max.x) / 2;
    *proxy = shapes;
    return HM_OK;
}

#define UPDATE(name, transformed)                                                                  \
    static hm_status name(const void *proxy, const hm_affine *transform, void *moved) {            \
        const hm_affine m = *transform;                                                            \
        *(hm_actor_box *)moved = hm_actor_box_of(&((const hm_shape *)proxy)->aabb, transformed);   \
        return HM_OK;                                                                              \
    }

UPDATE(carry, &m)
UPDATE(carry_unturned, (&(hm_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, m.translation}))
UPDATE(carry_unscaled,
       (&(hm_affine){{hm_normalize(m.rows[0]), hm_normalize(m.rows[1]), hm_normalize(m.rows[2])},
                     m.translation}))

static hm_status carry_nothing(const void *proxy, const hm_affine *transform, void *moved) {
    (void)proxy, (void)transform, (void)moved;
    return HM_OK;
}

static bool bounds_meet(const void *a, const void *b) {
    hm_aabb first = hm_actor_box_bounds(a), second = hm_actor_box_bounds(b);
    return hm_aabbs_overlap(&first, &second);
}

/// Too small by far less than the judge's tolerance.
static hm_actor_box shaved(const hm_actor_box *box) {
    return (hm_actor_box){box->center,
                          {hm_scale(box->extents[0], 1 - 1e-11), box->extents[1], box->extents[2]}};
}

static bool shaved_bounds_meet(const void *a, const void *b) {
    hm_actor_box first = shaved(a), second = shaved(b);
    return bounds_meet(&first, &second);
}

/// `queries` counts from 1, those that warm up included.
#define TEST(name, statement)                                                                      \
    static hm_status name(hm_call *call, const void *a, const void *b, hm_gjk_cache *cache,        \
                          bool *overlap) {                                                         \
        uint32_t queries = ++cache->opaque[0];                                                     \
        (void)call, (void)a, (void)b, (void)overlap, (void)queries;                                \
        statement;                                                                                 \
        return HM_OK;                                                                              \
    }

TEST(test_bounds, *overlap = bounds_meet(a, b))
TEST(test_shaved_bounds, *overlap = shaved_bounds_meet(a, b))
TEST(test_boxes, *overlap = hm_actor_boxes_overlap(a, b))
TEST(test_wrongly_once, *overlap = hm_actor_boxes_overlap(a, b) != (queries == 64 + 1668))
TEST(say_yes, *overlap = true)
TEST(say_no, *overlap = false)
TEST(say_nothing, (void)0)

static void show_bounds(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_AABB, .aabb = hm_actor_box_bounds(moved)};
}

static void show_shaved_bounds(const void *moved, hm_shape *shape) {
    hm_actor_box box = shaved(moved);
    show_bounds(&box, shape);
}

#define PARTS(name, first, number)                                                                 \
    static const hm_shape *name(const void *proxy, size_t *count) {                                \
        *count = number;                                                                           \
        return (const hm_shape *)proxy + (first);                                                  \
    }

PARTS(show_box, 0, 1)
PARTS(show_halves, 1, 2)
PARTS(show_one_half, 1, 1)
PARTS(show_no_parts, 0, 0)

#define OVERLAP(symbol, promise, moving, testing, showing)                                         \
    static const hm_overlap_module symbol = {                                                      \
        .info = {HM_OVERLAP_INFO, .name = #symbol, .summary = #symbol, .guarantee = (promise)},    \
        .moved_size = sizeof(hm_actor_box),                                                        \
        .prepare = prepare,                                                                        \
        .update = (moving),                                                                        \
        .test = (testing),                                                                         \
        .release = free,                                                                           \
        showing}

OVERLAP(two_parts, HM_EXACT, carry, test_boxes, .show_parts = show_halves);
OVERLAP(cautious, HM_HEURISTIC, carry, test_bounds, .show_parts = show_box);
OVERLAP(unscaled, HM_EXACT, carry_unscaled, test_bounds, .show_moved = show_bounds);
OVERLAP(always, HM_EXACT, carry, say_yes, .show_moved = show_bounds);
OVERLAP(never, HM_HEURISTIC, carry, say_no, .show_parts = show_box);
OVERLAP(unset, HM_EXACT, carry, say_nothing, .show_parts = show_box);
OVERLAP(unmoved, HM_EXACT, carry_nothing, say_yes, .show_moved = show_bounds);
OVERLAP(unturned, HM_EXACT, carry_unturned, say_yes, .show_moved = show_bounds);
OVERLAP(too_few_axes, HM_EXACT, carry, test_bounds, .show_parts = show_box);
OVERLAP(shows_another, HM_EXACT, carry, test_boxes, .show_moved = show_bounds);
OVERLAP(wrong_once, HM_EXACT, carry, test_wrongly_once, .show_parts = show_box);
OVERLAP(half_a_box, HM_EXACT, carry, test_boxes, .show_parts = show_one_half);
OVERLAP(no_parts, HM_EXACT, carry, test_boxes, .show_parts = show_no_parts);
OVERLAP(a_hair_small, HM_EXACT, carry, test_shaved_bounds, .show_moved = show_shaved_bounds);

HM_PLUGIN(&two_parts.info, &cautious.info, &unscaled.info, &always.info, &never.info, &unset.info,
          &unmoved.info, &unturned.info, &too_few_axes.info, &shows_another.info, &wrong_once.info,
          &half_a_box.info, &no_parts.info, &a_hair_small.info)
