/// libccd's yes-or-no GJK between two hulls. The library leaves the support function to its user;
/// this one scans a small hull, and climbs a large one from where it last stood.
#include <hullmark/bounds.h>
#include <hullmark/modules/overlap.h>
#include <hullmark/vector.h>

#include <ccd/ccd.h>

#include <stdlib.h>

enum { MOST_SCANNED = 32 };

typedef struct {
    hm_shape shape;
    hm_vec3 center;
    uint32_t
        *first; ///< For each vertex, where its neighbours begin; then where the last one's end.
    uint32_t *neighbors;
} hull;

typedef struct {
    const hull *hull;
    hm_affine transform;
} moved_hull;

/// What libccd calls an object.
typedef struct {
    const moved_hull *moved;
    uint32_t *vertex; ///< The last support.
} climber;

static hm_status link_neighbors(hull *body) {
    const hm_polytope *mesh = &body->shape.polytope;
    size_t corners = 3 * mesh->triangle_count;
    body->first = calloc(mesh->vertex_count + 1 + corners, sizeof *body->first);
    if (!body->first)
        return HM_NO_MEMORY;
    body->neighbors = body->first + mesh->vertex_count + 1;
    for (size_t i = 0; i < corners; i++)
        body->first[mesh->triangles[i / 3].corner[i % 3]]++;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        body->first[i + 1] += body->first[i];
    for (size_t i = 0; i < corners; i++) {
        const uint32_t *corner = mesh->triangles[i / 3].corner;
        body->neighbors[--body->first[corner[i % 3]]] = corner[(i + 1) % 3];
    }
    return HM_OK;
}

static void release(void *proxy) {
    hull *body = proxy;
    hm_shape_free(&body->shape);
    free(body->first);
    free(body);
}

static hm_status prepare(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hull *made = calloc(1, sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    made->shape.type = HM_SHAPE_HULL;
    const hm_polytope *mesh = &made->shape.polytope;
    hm_status status = hm_convex_hull(body->points, &made->shape.polytope);
    if (status == HM_OK)
        status = link_neighbors(made);
    if (status != HM_OK) {
        release(made);
        return status;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        made->center =
            hm_add_scaled(made->center, mesh->vertices[i], 1 / (double)mesh->vertex_count);
    *proxy = made;
    return HM_OK;
}

static hm_status update(const void *proxy, const hm_affine *transform, void *moved) {
    *(moved_hull *)moved = (moved_hull){proxy, *transform};
    return HM_OK;
}

static hm_vec3 climb(const hull *body, hm_vec3 direction, uint32_t *vertex) {
    const hm_vec3 *vertices = body->shape.polytope.vertices;
    double height = hm_dot(direction, vertices[*vertex]);
    for (uint32_t from = UINT32_MAX; from != *vertex;) {
        from = *vertex;
        for (uint32_t i = body->first[from]; i < body->first[from + 1]; i++) {
            double next = hm_dot(direction, vertices[body->neighbors[i]]);
            *vertex = next > height ? body->neighbors[i] : *vertex;
            height = next > height ? next : height;
        }
    }
    return vertices[*vertex];
}

static void support(const void *object, const ccd_vec3_t *direction, ccd_vec3_t *point) {
    const climber *self = object;
    const hull *body = self->moved->hull;
    const hm_affine *transform = &self->moved->transform;
    hm_vec3 local =
        hm_unrotate(transform->rows, (hm_vec3){direction->v[0], direction->v[1], direction->v[2]});
    hm_vec3 farthest = hm_affine_apply(transform, body->shape.polytope.vertex_count <= MOST_SCANNED
                                                      ? hm_shape_support(&body->shape, local)
                                                      : climb(body, local, self->vertex));
    ccdVec3Set(point, farthest.x, farthest.y, farthest.z);
}

static hm_vec3 center_of(const climber *self) {
    return hm_affine_apply(&self->moved->transform, self->moved->hull->center);
}

static void first_direction(const void *a, const void *b, ccd_vec3_t *direction) {
    hm_vec3 across = hm_sub(center_of(b), center_of(a));
    if (hm_equal(across, (hm_vec3){0, 0, 0}))
        ccdFirstDirDefault(a, b, direction);
    else
        ccdVec3Set(direction, across.x, across.y, across.z);
}

static hm_status test(hm_call *call, const void *moved_a, const void *moved_b, hm_gjk_cache *cache,
                      bool *overlap) {
    (void)call;
    climber a = {moved_a, &cache->opaque[0]}, b = {moved_b, &cache->opaque[1]};
    ccd_t settings;
    CCD_INIT(&settings);
    settings.first_dir = first_direction;
    settings.support1 = settings.support2 = support;
    *overlap = ccdGJKIntersect(&a, &b, &settings) != 0;
    return HM_OK;
}

static const hm_shape *show_parts(const void *proxy, size_t *count) {
    *count = 1;
    return &((const hull *)proxy)->shape;
}

// It takes a squared length below the machine's epsilon for zero, so a length below 1.5e-8.
const hm_overlap_module hm_overlap_libccd = {
    .info = {HM_OVERLAP_INFO, .name = "libccd", .summary = "the hulls, by libccd's GJK",
             .citation = "Fiser 2010", .guarantee = HM_EXACT, .thread_safe = true,
             .library = "libccd " PEER_VERSION, .counterpart = "hull", .tolerance = 1e-7},
    .moved_size = sizeof(moved_hull),
    .prepare = prepare,
    .update = update,
    .test = test,
    .release = release,
    .show_parts = show_parts,
};
