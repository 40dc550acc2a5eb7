#include "harness/tasks/overlap/proxies.h"

#include "common/memory.h"
#include "harness/oracle/shapes.h"
#include "harness/tasks/fit/answers.h"

#include <stdlib.h>
#include <string.h>

static bool reject_shape(int body, hm_error *why) {
    return HM_REJECT(why,
                     "%c's proxy is no valid shape: a number is not finite or was never set, a "
                     "length is negative, or its axes are not orthonormal",
                     'A' + body);
}

static int slab_count(const hm_shape *shape) {
    return shape->type == HM_SHAPE_DOP ? shape->dop.k / 2 : 0;
}

static bool take_rebuilt(hm_cursor *answers, size_t answered, hm_proxies *proxies, hm_error *why) {
    const hm_shape *shapes = proxies->rebuilt = HM_TAKE(answers, hm_shape, 2 * answered);
    if (!shapes)
        return HM_REJECT(why, "its answers are damaged");
    for (size_t i = 0; i < 2 * answered; i++) {
        if (shapes[i].type == HM_SHAPE_HULL)
            return HM_REJECT(why, "show_moved() gave a hull; show that with show_parts()");
        if (!hm_oracle_shape_valid(&shapes[i]))
            return reject_shape(i % 2 != 0, why);
        if (i % 2 && slab_count(&shapes[i]) != slab_count(&shapes[i - 1]))
            return HM_REJECT(why, "a DOP faces something other than a DOP of the same k");
    }
    return true;
}

static bool take_part(hm_cursor *answers, hm_part *part) {
    const hm_shape *sent = HM_TAKE(answers, hm_shape, 1);
    if (!sent)
        return false;
    part->shape = *sent;
    if (!hm_has_polytope(sent->type))
        return hm_oracle_shape_valid(sent);

    hm_points vertices = {.count = sent->polytope.vertex_count};
    vertices.data = HM_TAKE(answers, hm_vec3, vertices.count);
    part->shape = (hm_shape){HM_SHAPE_HULL, .polytope = {(hm_vec3 *)vertices.data, vertices.count}};
    if (!vertices.data || !hm_oracle_shape_valid(&part->shape))
        return false;
    part->hull = hm_oracle_hull_of(vertices);
    part->shape.polytope = part->hull.mesh;
    return true;
}

static bool take_parts(hm_cursor *answers, int body, hm_proxies *proxies, hm_error *why) {
    const size_t *count = HM_TAKE(answers, size_t, 1);
    if (!count || *count == 0 || *count > HM_MOST_PARTS)
        return HM_REJECT(why, "%c's proxy must have 1 to %d parts", 'A' + body, HM_MOST_PARTS);
    proxies->parts[body] = hm_allocate(*count, sizeof(hm_part));
    proxies->part_counts[body] = *count;
    for (size_t i = 0; i < *count; i++)
        if (!take_part(answers, &proxies->parts[body][i]))
            return reject_shape(body, why);
    return true;
}

bool hm_proxies_take(hm_hearing *hearing, hm_proxies *proxies, hm_error *why) {
    *proxies = (hm_proxies){0};
    if (strcmp(hm_json_get_text(hearing->promise.traits, "proxy"), "rebuilt") == 0)
        return take_rebuilt(&hearing->answers, hearing->answered, proxies, why);
    return take_parts(&hearing->answers, 0, proxies, why) &&
           take_parts(&hearing->answers, 1, proxies, why);
}

void hm_proxies_free(hm_proxies *proxies) {
    for (int body = 0; body < 2; body++) {
        for (size_t i = 0; i < proxies->part_counts[body]; i++)
            hm_oracle_hull_free(&proxies->parts[body][i].hull);
        free(proxies->parts[body]);
    }
}
