#include "harness/oracle/meshes.h"

#include "common/memory.h"
#include "harness/oracle/crossing.h"
#include "harness/oracle/exact.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { MOST_SPATIAL_DEPTH = 64, WORTH_A_PLANE = 16 };

/// Its first child follows it, and its second follows all that is under the first.
typedef struct {
    hm_aabb box;
    uint32_t count;    ///< Of the triangles under it. A leaf has one.
    uint32_t triangle; ///< A leaf's.
} node;

struct hm_oracle_mesh {
    hm_body body;
    node *nodes;
};

static const node *second_child(const node *parent) {
    return parent + 2 * (size_t)parent[1].count;
}

void hm_oracle_corners(const hm_body *body, uint32_t triangle, const hm_pose *pose,
                       hm_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        hm_vec3 point = body->points.data[body->triangles[triangle].corner[i]];
        corners[i] = pose ? hm_pose_apply(pose, point) : point;
    }
}

static hm_aabb box_around(const hm_vec3 c[3]) {
    return (hm_aabb){hm_min(c[0], hm_min(c[1], c[2])), hm_max(c[0], hm_max(c[1], c[2]))};
}

typedef struct {
    hm_vec3 place;
    uint32_t triangle;
} item;

/// Moves the items that lie before the middle of their longest side to the front.
static uint32_t partition(item *items, uint32_t count) {
    hm_vec3 low = items[0].place, high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = hm_min(low, items[i].place);
        high = hm_max(high, items[i].place);
    }
    int axis = hm_dominant_axis(hm_sub(high, low));
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        item it = items[i];
        if (2 * hm_coordinate(it.place, axis) < hm_coordinate(hm_add(low, high), axis)) {
            items[i] = items[before];
            items[before++] = it;
        }
    }
    return before;
}

static void divide(node *at, item *items, uint32_t count, int depth) {
    *at = (node){.count = count, .triangle = items[0].triangle};
    if (count == 1)
        return;
    uint32_t before = depth < MOST_SPATIAL_DEPTH ? partition(items, count) : 0;
    before = before > 0 && before < count ? before : count / 2;
    divide(at + 1, items, before, depth + 1);
    divide(at + 2 * (size_t)before, items + before, count - before, depth + 1);
}

hm_oracle_mesh *hm_oracle_mesh_create(const hm_body *body) {
    hm_oracle_mesh *mesh = hm_allocate(1, sizeof *mesh);
    *mesh = (hm_oracle_mesh){*body, hm_allocate(2 * body->triangle_count, sizeof(node))};
    item *items = hm_allocate(body->triangle_count, sizeof *items);
    for (uint32_t i = 0; i < body->triangle_count; i++) {
        hm_vec3 corners[3];
        hm_oracle_corners(body, i, NULL, corners);
        items[i] = (item){hm_add(corners[0], hm_add(corners[1], corners[2])), i};
    }
    divide(mesh->nodes, items, (uint32_t)body->triangle_count, 0);
    free(items);
    hm_oracle_mesh_update(mesh);
    return mesh;
}

void hm_oracle_mesh_update(hm_oracle_mesh *mesh) {
    for (size_t i = 2 * mesh->body.triangle_count - 1; i-- > 0;) {
        node *at = &mesh->nodes[i];
        if (at->count == 1) {
            hm_vec3 corners[3];
            hm_oracle_corners(&mesh->body, at->triangle, NULL, corners);
            at->box = box_around(corners);
        } else {
            hm_aabb first = at[1].box, second = second_child(at)->box;
            at->box = (hm_aabb){hm_min(first.min, second.min), hm_max(first.max, second.max)};
        }
    }
}

void hm_oracle_mesh_free(hm_oracle_mesh *mesh) {
    if (mesh)
        free(mesh->nodes);
    free(mesh);
}

typedef struct {
    const hm_body *a, *b;
    const hm_pose *pose;
    hm_contact_visitor *visit;
    void *context;
} search;

static hm_vec3 corner_towards(const hm_aabb *box, hm_vec3 way) {
    return (hm_vec3){way.x < 0 ? box->min.x : box->max.x, way.y < 0 ? box->min.y : box->max.y,
                     way.z < 0 ? box->min.z : box->max.z};
}

/// Rounding never reverses an order, so no point of the box is posed farther than these corners
/// are. The result needs no margin.
static hm_aabb posed_box(const search *pair, const node *b) {
    const hm_pose *pose = pair->pose;
    if (b->count == 1) {
        hm_vec3 corners[3];
        hm_oracle_corners(pair->b, b->triangle, pose, corners);
        return box_around(corners);
    }
    hm_vec3 low[3], high[3];
    for (int i = 0; i < 3; i++) {
        low[i] = hm_pose_apply(pose, corner_towards(&b->box, hm_scale(pose->rotation[i], -1)));
        high[i] = hm_pose_apply(pose, corner_towards(&b->box, pose->rotation[i]));
    }
    return (hm_aabb){{low[0].x, low[1].y, low[2].z}, {high[0].x, high[1].y, high[2].z}};
}

static bool is_ordered(hm_vec3 low, hm_vec3 high) {
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

/// A large triangle fills too little of its box for that to cull many small ones.
static bool plane_misses(const hm_body *body, const node *leaf, const hm_pose *pose,
                         const hm_aabb *box) {
    hm_vec3 c[3];
    hm_oracle_corners(body, leaf->triangle, pose, c);
    int sides = 0;
    for (int i = 0; i < 8 && abs(sides) == i; i++) {
        hm_vec3 way = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        sides += hm_oracle_side(c[0], c[1], c[2], corner_towards(box, way));
    }
    return abs(sides) == 8;
}

static bool visit_if_touching(const search *pair, hm_pair triangles) {
    hm_vec3 a[3], b[3];
    hm_oracle_corners(pair->a, triangles.a, NULL, a);
    hm_oracle_corners(pair->b, triangles.b, pair->pose, b);
    return !hm_oracle_triangles_meet(a, b) || pair->visit(pair->context, triangles);
}

static bool descend(const search *pair, const node *a, const node *b, hm_aabb posed) {
    if (!is_ordered(a->box.min, posed.max) || !is_ordered(posed.min, a->box.max))
        return true;
    if (a->count == 1 && b->count == 1)
        return visit_if_touching(pair, (hm_pair){a->triangle, b->triangle});
    if ((a->count == 1 && b->count >= WORTH_A_PLANE && plane_misses(pair->a, a, NULL, &posed)) ||
        (b->count == 1 && a->count >= WORTH_A_PLANE &&
         plane_misses(pair->b, b, pair->pose, &a->box)))
        return true;
    bool a_is_larger =
        hm_distance_squared(a->box.min, a->box.max) > hm_distance_squared(posed.min, posed.max);
    if (b->count == 1 || (a->count > 1 && a_is_larger))
        return descend(pair, a + 1, b, posed) && descend(pair, second_child(a), b, posed);
    return descend(pair, a, b + 1, posed_box(pair, b + 1)) &&
           descend(pair, a, second_child(b), posed_box(pair, second_child(b)));
}

bool hm_oracle_visit_contacts(const hm_oracle_mesh *a, const hm_oracle_mesh *b, const hm_pose *pose,
                              hm_contact_visitor *visit, void *context) {
    search pair = {&a->body, &b->body, pose, visit, context};
    return descend(&pair, a->nodes, b->nodes, posed_box(&pair, b->nodes));
}
