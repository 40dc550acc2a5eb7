/// A slab between the nearest triangles says nothing of the rest of a concave mesh, so time is
/// advanced by pairs. Each pair of boxes has its own window, outside which an axis parts them, and
/// hands a narrower one to its children. Pairs of triangles that keep a window go to hm_advance().
///
/// Within a window a patch is taken to go straight, and is widened by how far it strays from that.
#include "algorithms/mesh/bvh/sweep_kernel.h"
#include "algorithms/convex/advance.h"
#include "algorithms/core/work.h"
#include "algorithms/mesh/bvh/corners.h"
#include "algorithms/mesh/bvh/patches.h"
#include "algorithms/mesh/triangles.h"

/// A window is not halved once it turns a body by less than this, in radians.
#define LEAST_TURN 0x1p-5

typedef struct {
    hm_bvh_slot slots[2];
    double start, end;
} prospect;

typedef struct {
    const hm_bvh *trees[2];
    hm_approach approach;
    hm_impact *impact;
} query;

/// The middle of a window. Its time runs from -1 to 1, and each vector is in its own side's frame.
typedef struct {
    side sides[2];
    hm_eight3 drift[2]; ///< Of the other's origin, from this one's.
    hm_eight3 spin[2], pivot[2];
    float half_turn[2];
    float margin;
    double middle, half;
} view;

static void set_view(view *v, const query *q, const prospect *at) {
    const hm_course *course = q->approach.course;
    v->half = (at->end - at->start) / 2;
    v->middle = at->start + v->half;
    hm_moment moment = hm_course_at(course, v->middle);
    hm_vec3 spins[2], drift = hm_scale(course->move, v->half);
    double unit = hm_length(moment.across) + course->hair;
    for (int i = 0; i < 2; i++) {
        spins[i] = hm_scale(course->movers[i].movement->turn, v->half);
        hm_vec3 carried = hm_cross(spins[i], moment.attitudes[i].arm);
        drift = hm_add_scaled(drift, carried, i ? 1 : -1);
        v->half_turn[i] = (float)(course->movers[i].rate * v->half);
        unit += q->trees[i]->unit + hm_length(carried);
    }
    unit += hm_length(drift);
    v->margin = (float)(FLOAT_ERROR + 4 * course->hair / unit);

    hm_pose poses[2] = {hm_moment_pose(&moment)};
    poses[1] = hm_pose_inverse(&poses[0]);
    for (int i = 0; i < 2; i++) {
        const hm_attitude *own = &moment.attitudes[i];
        hm_vec3 axis = course->movers[i].axis;
        hm_vec3 to_axis = hm_cross(axis, hm_cross(axis, own->arm));
        set_side(&v->sides[i], q->trees[i], unit, poses[i].rotation, poses[i].translation);
        v->sides[i].tree = q->trees[i];
        v->drift[i] = eight_splat3(hm_rotate(own->axes, hm_scale(drift, (i ? -1 : 1) / unit)));
        v->spin[i] = eight_splat3(hm_rotate(own->axes, spins[i]));
        v->pivot[i] = eight_splat3(hm_rotate(own->axes, hm_scale(to_axis, 1 / unit)));
    }
}

/// Eight patches or triangles of one side, as they move.
typedef struct {
    hm_eight3 center, spin;
    hm_eight sway; ///< Times the spin, how far a point strays from the centre's straight path.
} movers;

HM_INLINE hm_eight length_of(hm_eight3 v) {
    return eight_sqrt(eight_dot(v, v));
}

HM_INLINE movers movers_of(const view *v, int which, hm_eight3 center, hm_eight radius) {
    hm_eight lever = length_of(eight_sub3(center, v->pivot[which]));
    return (movers){center, v->spin[which], radius + lever * eight_splat(v->half_turn[which] / 2)};
}

/// Heights along an axis, and how fast they rise.
typedef struct {
    span heights;
    hm_eight rise;
} shadows;

HM_INLINE shadows shadows_of(const movers *m, hm_eight3 axis, span heights) {
    hm_eight3 lean = eight_cross(axis, m->spin);
    hm_eight stray = length_of(lean) * m->sway;
    return (shadows){{heights.low - stray, heights.high + stray}, eight_dot(lean, m->center)};
}

/// Narrows the windows to the time in which the shadows overlap. The axis is in `own`'s frame.
HM_INLINE void narrow(const view *v, int which, hm_eight3 axis, shadows own, shadows other,
                      span *windows) {
    hm_eight offset = eight_dot(axis, v->sides[which].offset), margin = eight_splat(v->margin);
    hm_eight rise = eight_dot(axis, v->drift[which]) + other.rise - own.rise;
    hm_eight below = (own.heights.low - other.heights.high - offset - margin) / rise;
    hm_eight above = (own.heights.high - other.heights.low - offset + margin) / rise;
    windows->low = eight_max(eight_min(below, above), windows->low);
    windows->high = eight_min(eight_max(below, above), windows->high);
}

HM_INLINE span whole_windows(void) {
    return (span){eight_splat(-1), eight_splat(1)};
}

HM_INLINE unsigned still_open(span windows, unsigned count) {
    return ~eight_above(windows.low, windows.high) & ((1U << count) - 1);
}

static prospect within(const view *v, prospect whole, const span *windows, unsigned lane) {
    whole.start = fmax(whole.start, v->middle + v->half * windows->low[lane]);
    whole.end = fmin(whole.end, v->middle + v->half * windows->high[lane]);
    return whole;
}

// Boxes.

HM_INLINE span span_of_patches(const patches *p, hm_eight3 axis) {
    return (span){-top_of(p, eight_scale3(axis, eight_splat(-1))), top_of(p, axis)};
}

/// Tries the normals of both patches, and the axes of both boxes.
static void rate_children(const view *v, int opened, const hm_bvh_node *node, hm_bvh_slot slot,
                          span *windows) {
    const side *self = &v->sides[opened], *other = &v->sides[!opened];
    patches own = patches_in(self, node), facing = patch_at(other, slot);
    movers own_movers = movers_of(v, opened, own.box.center, length_of(own.box.half));
    movers facing_movers = movers_of(v, !opened, facing.box.center, length_of(facing.box.half));
    const hm_eight one = eight_splat(1);
    const hm_eight3 axes[] = {own.normal,     eight_rotate(self->rows, facing.normal),
                              {.x = one},     {.y = one},
                              {.z = one},     other->rows[0],
                              other->rows[1], other->rows[2]};
    *windows = whole_windows();
    for (size_t i = 0; i < sizeof axes / sizeof *axes && still_open(*windows, node->count); i++) {
        hm_eight3 seen = eight_rotate(other->rows, axes[i]);
        narrow(v, opened, axes[i], shadows_of(&own_movers, axes[i], span_of_patches(&own, axes[i])),
               shadows_of(&facing_movers, seen, span_of_patches(&facing, seen)), windows);
    }
}

/// Pushes the children that may touch the other box, so that the earliest is on top.
static prospect *open_box(const query *q, const view *v, prospect at, int opened, prospect *top) {
    uint32_t index = child_at(&v->sides[opened], at.slots[opened]);
    const hm_bvh_node *node = &q->trees[opened]->nodes[index];
    span windows;
    rate_children(v, opened, node, at.slots[!opened], &windows);
    HM_COUNT_WORK(q->approach.work, box_tests, node->count);
    const prospect *first = top;
    for (unsigned left = still_open(windows, node->count); left; left &= left - 1) {
        unsigned lane = (unsigned)__builtin_ctz(left);
        prospect next = within(v, at, &windows, lane), *place = top++;
        next.slots[opened] = index * HM_BVH_WIDTH + lane;
        for (; place > first && place[-1].start < next.start; place--)
            place[0] = place[-1];
        *place = next;
    }
    return top;
}

/// Whether a box strays so far that halving the window gains more than opening it.
static bool strays(const view *v, int which, hm_bvh_slot slot) {
    if (2 * v->half_turn[which] < LEAST_TURN)
        return false;
    boxes box = box_at(&v->sides[which], slot);
    hm_eight radius = length_of(box.half);
    return v->half_turn[which] * movers_of(v, which, box.center, radius).sway[0] > radius[0] / 4;
}

// Triangles.

typedef struct {
    hm_eight3 corners[3];
    hm_eight3 lines[4]; ///< The edges, then the normal; in A's frame.
    movers moving;
} facets;

HM_INLINE void complete(const view *v, int which, facets *f) {
    hm_eight3 center = {0};
    for (int i = 0; i < 3; i++) {
        f->corners[i] = eight_scale3(f->corners[i], eight_splat(v->sides[which].factor));
        center = eight_add3(center, eight_scale3(f->corners[i], eight_splat(1.0F / 3)));
    }
    hm_eight radius = {0};
    for (int i = 0; i < 3; i++) {
        hm_eight3 edge = eight_sub3(f->corners[(i + 1) % 3], f->corners[i]);
        f->lines[i] = which ? eight_rotate(v->sides[0].rows, edge) : edge;
        radius = eight_max(radius, length_of(eight_sub3(f->corners[i], center)));
    }
    f->lines[3] = eight_cross(f->lines[0], f->lines[1]);
    f->moving = movers_of(v, which, center, radius);
}

/// Any axis will do, of any length.
static void try_axis(const view *v, const facets *a, const facets *b, const hm_eight3 *along,
                     span *windows) {
    hm_eight length = eight_sqrt(eight_dot(*along, *along) + eight_splat(FLT_MIN));
    hm_eight3 axis = eight_scale3(*along, eight_splat(1) / length);
    hm_eight3 seen = eight_rotate(v->sides[1].rows, axis);
    narrow(v, 0, axis, shadows_of(&a->moving, axis, span_along(axis, a->corners)),
           shadows_of(&b->moving, seen, span_along(seen, b->corners)), windows);
}

/// Tries both normals, and whatever is square to a line of each triangle.
static void rate_triangles(const view *v, const facets *a, const facets *b, unsigned count,
                           span *windows) {
    *windows = whole_windows();
    try_axis(v, a, b, &a->lines[3], windows);
    try_axis(v, a, b, &b->lines[3], windows);
    for (int i = 0; i < 15 && still_open(*windows, count); i++) {
        hm_eight3 axis = eight_cross(a->lines[i / 4], b->lines[i % 4]);
        try_axis(v, a, b, &axis, windows);
    }
}

static hm_vec3 farthest_corner(const void *core, hm_vec3 direction, uint32_t *hint) {
    (void)hint;
    const hm_vec3 *corners = core;
    hm_vec3 heights = hm_rotate(corners, direction);
    return corners[heights.x >= heights.y && heights.x >= heights.z ? 0
                   : heights.y >= heights.z                         ? 1
                                                                    : 2];
}

/// Cuts the window at the first contact so far, and tells whether anything is left.
static bool can_improve(const query *q, prospect *at) {
    at->end = fmin(at->end, q->impact->time);
    return !q->impact->hit || at->start < q->impact->time;
}

static hm_status try_exactly(query *q, const uint32_t pair[2], prospect at) {
    if (!can_improve(q, &at))
        return HM_OK;
    hm_vec3 corners[2][3];
    for (int i = 0; i < 2; i++) {
        hm_get_triangle(&q->trees[i]->body, pair[i], corners[i]);
        double lever = 0;
        for (int j = 0; j < 3; j++) {
            corners[i][j] = hm_sub(corners[i][j], q->trees[i]->origin);
            lever = fmax(lever, hm_mover_lever(&q->approach.course->movers[i], corners[i][j]));
        }
        q->approach.pieces[i] = (hm_piece){farthest_corner, corners[i], lever};
    }
    HM_COUNT_WORK(q->approach.work, triangle_tests, 1);
    return hm_advance(&q->approach, at.start, at.end, q->impact);
}

/// Each of B's triangles in turn, against all of A's at once.
static hm_status visit(query *q, const view *v, prospect at) {
    const hm_bvh_leaf *of_a = &q->trees[0]->leaves[child_at(&v->sides[0], at.slots[0])];
    const hm_bvh_leaf *of_b = &q->trees[1]->leaves[child_at(&v->sides[1], at.slots[1])];
    unsigned count_a = leaf_size_at(&v->sides[0], at.slots[0]);
    unsigned count_b = leaf_size_at(&v->sides[1], at.slots[1]);
    facets a, b;
    load_corners(of_a, a.corners);
    complete(v, 0, &a);
    hm_status status = HM_OK;
    for (unsigned lane_b = 0; lane_b < count_b; lane_b++) {
        for (int i = 0; i < 3; i++)
            b.corners[i] = eight_pick3(of_b->corners[i], lane_b);
        complete(v, 1, &b);
        span windows;
        rate_triangles(v, &a, &b, count_a, &windows);
        for (unsigned left = still_open(windows, count_a); left && status == HM_OK;
             left &= left - 1) {
            unsigned lane = (unsigned)__builtin_ctz(left);
            const uint32_t pair[2] = {of_a->triangles[lane], of_b->triangles[lane_b]};
            status = try_exactly(q, pair, within(v, at, &windows, lane));
        }
    }
    return status;
}

hm_status HM_KERNEL(hm_bvh_find_impact)(const hm_bvh *a, const hm_bvh *b, const hm_course *course,
                                        hm_impact *impact, hm_work *work) {
    query q = {{a, b}, {course, .normal = hm_normalize(course->across), .work = work}, impact};
    *impact = (hm_impact){.time = 1};
    hm_status status = HM_OK;
    // A level adds seven at most, which leaves room for halving HM_MOST_TURN down to LEAST_TURN.
    prospect prospects[MOST_LEADS], *top = prospects;
    for (*top++ = (prospect){.end = 1}; top > prospects && status == HM_OK;) {
        prospect at = *--top;
        if (!can_improve(&q, &at))
            continue;
        view v;
        set_view(&v, &q, &at);
        float urge_a = urge_to_open(&v.sides[0], at.slots[0]);
        float urge_b = urge_to_open(&v.sides[1], at.slots[1]);
        if (strays(&v, 0, at.slots[0]) || strays(&v, 1, at.slots[1])) {
            *top++ = (prospect){{at.slots[0], at.slots[1]}, v.middle, at.end};
            *top++ = (prospect){{at.slots[0], at.slots[1]}, at.start, v.middle};
        } else if (urge_a + urge_b > 0) {
            top = open_box(&q, &v, at, urge_b > urge_a, top);
        } else {
            status = visit(&q, &v, at);
        }
    }
    return status;
}
