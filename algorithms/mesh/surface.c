#include "algorithms/mesh/surface.h"

#include "algorithms/points/kdtree.h"

#include <stdlib.h>

static hm_status gather_fans(hm_surface *surface) {
    const hm_body *body = &surface->body;
    for (size_t i = 0; i < body->triangle_count; i++) {
        for (int j = 0; j < 3; j++) {
            if (body->triangles[i].corner[j] >= body->points.count)
                return HM_INVALID;
            surface->fan_start[body->triangles[i].corner[j]]++;
        }
    }
    for (size_t i = 0; i < body->points.count; i++)
        surface->fan_start[i + 1] += surface->fan_start[i];
    for (uint32_t i = 0; i < body->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            surface->fans[--surface->fan_start[body->triangles[i].corner[j]]] = i;
    return HM_OK;
}

static hm_status gather_samples(hm_surface *surface) {
    hm_points points = surface->body.points;
    for (uint32_t i = 0; i < points.count; i++) {
        if (hm_fan_size(surface, i) > 0) {
            surface->samples[surface->sample_count] = points.data[i];
            surface->point_of[surface->sample_count++] = i;
        }
    }
    hm_points samples = {surface->samples, surface->sample_count};
    hm_status status = hm_kdtree_create(samples, HM_KD_LEAF_SIZE, &surface->tree);
    if (status != HM_OK)
        return status;

    // Renumber the samples in the tree's order, which is also the best for using them as queries.
    uint32_t *index = surface->tree->index;
    for (size_t i = 0; i < samples.count; i++)
        index[i] = surface->point_of[index[i]];
    for (uint32_t i = 0; i < samples.count; i++) {
        surface->point_of[i] = index[i];
        surface->samples[i] = points.data[index[i]];
        index[i] = i;
    }
    return HM_OK;
}

hm_status hm_surface_create(const hm_body *body, hm_surface **surface) {
    if (!hm_points_valid(body->points) || body->triangle_count > UINT32_MAX)
        return HM_INVALID;
    hm_surface *made = malloc(sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    *made = (hm_surface){
        .body = *body,
        .fan_start = calloc(body->points.count + 1, sizeof *made->fan_start),
        .fans = malloc((3 * body->triangle_count + 1) * sizeof *made->fans),
        .samples = malloc(body->points.count * sizeof *made->samples),
        .point_of = malloc(body->points.count * sizeof *made->point_of),
    };
    bool allocated = made->fan_start && made->fans && made->samples && made->point_of;
    hm_status status = allocated ? gather_fans(made) : HM_NO_MEMORY;
    if (status == HM_OK)
        status = gather_samples(made);
    if (status == HM_OK)
        *surface = made;
    else
        hm_surface_free(made);
    return status;
}

void hm_surface_free(hm_surface *surface) {
    if (!surface)
        return;
    free(surface->fan_start);
    free(surface->fans);
    free(surface->samples);
    free(surface->point_of);
    hm_kdtree_free(surface->tree);
    free(surface);
}
