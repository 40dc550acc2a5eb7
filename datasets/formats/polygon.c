/// Ear clipping (Meisters 1975), in the coordinate plane that the polygon faces most.
#include "datasets/formats/polygon.h"

#include <hullmark/vector.h>

#include <stdlib.h>

typedef struct corner {
    double u, v;
    uint32_t index;
    struct corner *previous, *next;
} corner;

static hm_vec3 area_vector(const hm_vec3 *points, hm_triangle triangle) {
    hm_vec3 origin = points[triangle.corner[0]];
    return hm_cross(hm_sub(points[triangle.corner[1]], origin),
                    hm_sub(points[triangle.corner[2]], origin));
}

/// Positive for a turn to the left.
static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static bool coincide(const corner *a, const corner *b) {
    return a->u == b->u && a->v == b->v;
}

static bool is_ear(const corner *tip, int64_t *budget) {
    const corner *before = tip->previous, *after = tip->next;
    --*budget;
    if (turn(before, tip, after) <= 0)
        return coincide(before, tip) || coincide(tip, after) || coincide(before, after);
    for (const corner *other = after->next; other != before; other = other->next) {
        --*budget;
        // The bridge to a hole visits its ends twice, and those do not stand in the way.
        if (turn(after, before, other) >= 0 && turn(before, tip, other) >= 0 &&
            turn(tip, after, other) >= 0 && !coincide(other, before) && !coincide(other, tip) &&
            !coincide(other, after))
            return false;
    }
    return true;
}

/// Links the fan's corners in a ring, seen so that they run counter-clockwise.
static void project(const hm_vec3 *points, const hm_triangle *fan, uint32_t count, hm_vec3 normal,
                    corner *corners) {
    int axis = hm_dominant_axis(normal);
    double mirror = copysign(1, hm_coordinate(normal, axis));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = i < 2 ? fan[0].corner[i] : fan[i - 2].corner[2];
        corners[i] = (corner){
            .u = hm_coordinate(points[index], (axis + 1) % 3) * mirror,
            .v = hm_coordinate(points[index], (axis + 2) % 3),
            .index = index,
            .previous = &corners[(i + count - 1) % count],
            .next = &corners[(i + 1) % count],
        };
    }
}

static hm_status clip_ears(corner *tip, uint32_t count, hm_triangle *triangles, int64_t *budget) {
    for (; count >= 3; count--) {
        // A polygon that crosses itself may have no ear. Then any corner goes.
        for (uint32_t tried = 0; tried < count && !is_ear(tip, budget); tried++) {
            tip = tip->next;
            if (*budget < 0)
                break;
        }
        if (*budget < 0)
            return HM_GAVE_UP;
        *triangles++ = (hm_triangle){{tip->previous->index, tip->index, tip->next->index}};
        tip->previous->next = tip->next;
        tip->next->previous = tip->previous;
        tip = tip->next->next;
    }
    return HM_OK;
}

hm_status hm_polygon_cut(const hm_vec3 *points, hm_triangle *fan, uint32_t count, int64_t *budget) {
    hm_vec3 normal = {0};
    for (uint32_t i = 0; i < count; i++)
        normal = hm_add(normal, area_vector(points, fan[i]));
    bool fan_covers = true;
    for (uint32_t i = 0; i < count; i++)
        fan_covers = fan_covers && hm_dot(area_vector(points, fan[i]), normal) >= 0;
    if (fan_covers || !hm_finite(normal))
        return HM_OK;

    corner *corners = calloc((size_t)count + 2, sizeof *corners);
    if (!corners)
        return HM_NO_MEMORY;
    project(points, fan, count + 2, normal, corners);
    hm_status status = clip_ears(corners, count + 2, fan, budget);
    free(corners);
    return status;
}
