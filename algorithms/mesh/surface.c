#include "algorithms/mesh/surface.h"

#include "algorithms/points/kdtree.h"

#include <stdlib.h>

/// Keeps the points that triangles use, or all of a bare cloud's.
static hm_status gather_samples(hm_surface *surface) {
    const hm_body *body = &surface->body;
    bool *used = calloc(body->points.count, sizeof *used);
    if (!used)
        return HM_NO_MEMORY;
    for (size_t i = 0; i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            used[body->triangles[i].corner[j]] = true;
    for (uint32_t i = 0; i < body->points.count; i++) {
        if (used[i] || body->triangle_count == 0) {
            surface->samples[surface->sample_count] = body->points.data[i];
            surface->point_of[surface->sample_count++] = i;
        }
    }
    free(used);
    return HM_OK;
}

static hm_status build_tree(hm_surface *surface) {
    hm_points samples = {surface->samples, surface->sample_count};
    hm_status status = hm_kd_create_full(samples, HM_KD_LEAF_SIZE, &surface->tree);
    if (status != HM_OK)
        return status;

    // Renumber the samples in the tree's order, which is also the best for using them as queries.
    uint32_t *index = surface->tree->index;
    for (size_t i = 0; i < samples.count; i++)
        index[i] = surface->point_of[index[i]];
    for (uint32_t i = 0; i < samples.count; i++) {
        surface->point_of[i] = index[i];
        surface->samples[i] = surface->body.points.data[index[i]];
        index[i] = i;
    }
    return HM_OK;
}

static void gather_fans(hm_surface *surface) {
    // The tree gives the same answer to every point at one place.
    for (size_t i = 0; i < surface->sample_count; i++)
        surface->fan_of[surface->point_of[i]] =
            hm_kdtree_nearest(surface->tree, surface->samples[i], 0, NULL);

    const hm_body *body = &surface->body;
    size_t *start = surface->fan_start;
    for (size_t i = 0; i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            start[surface->fan_of[body->triangles[i].corner[j]]]++;
    for (size_t i = 0; i < surface->sample_count; i++)
        start[i + 1] += start[i];
    for (uint32_t i = 0; i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            surface->fans[--start[surface->fan_of[body->triangles[i].corner[j]]]] = i;
}

static bool is_valid(const hm_body *body) {
    bool valid = hm_points_valid(body->points) && body->triangle_count <= UINT32_MAX &&
                 (body->triangles || body->triangle_count == 0);
    for (size_t i = 0; valid && i < 3 * body->triangle_count; i++)
        valid = body->triangles[i / 3].corner[i % 3] < body->points.count;
    return valid;
}

hm_status hm_surface_create(const hm_body *body, hm_surface **surface) {
    if (!is_valid(body))
        return HM_INVALID;
    hm_surface *made = malloc(sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    *made = (hm_surface){
        .body = *body,
        .fan_of = calloc(body->points.count, sizeof *made->fan_of),
        .fan_start = calloc(body->points.count + 1, sizeof *made->fan_start),
        .fans = malloc((3 * body->triangle_count + 1) * sizeof *made->fans),
        .samples = malloc(body->points.count * sizeof *made->samples),
        .point_of = malloc(body->points.count * sizeof *made->point_of),
    };
    bool allocated =
        made->fan_of && made->fan_start && made->fans && made->samples && made->point_of;
    hm_status status = allocated ? gather_samples(made) : HM_NO_MEMORY;
    if (status == HM_OK)
        status = build_tree(made);
    if (status == HM_OK && body->triangle_count > 0)
        gather_fans(made);
    if (status == HM_OK)
        *surface = made;
    else
        hm_surface_free(made);
    return status;
}

void hm_surface_free(hm_surface *surface) {
    if (!surface)
        return;
    free(surface->fan_of);
    free(surface->fan_start);
    free(surface->fans);
    free(surface->samples);
    free(surface->point_of);
    hm_kdtree_free(surface->tree);
    free(surface);
}
