#include "harness/tasks/knn/holdout.h"

#include "common/memory.h"
#include "common/random.h"

#include <math.h>
#include <stdlib.h>

static hm_body part_of(const hm_body *body, const bool *drawn, bool wanted, size_t count) {
    hm_vec3 *points = hm_allocate(count, sizeof *points);
    int32_t *labels = body->labels ? hm_allocate(count, sizeof *labels) : NULL;
    double *values = body->values ? hm_allocate(count, sizeof *values) : NULL;
    for (size_t from = 0, to = 0; to < count; from++) {
        if (drawn[from] != wanted)
            continue;
        if (labels)
            labels[to] = body->labels[from];
        if (values)
            values[to] = body->values[from];
        points[to++] = body->points.data[from];
    }
    return (hm_body){{points, count}, .labels = labels, .values = values};
}

void hm_hold_out(const hm_body *body, double share, uint32_t seed, hm_body *data,
                 hm_body *queries) {
    size_t count = body->points.count;
    size_t held = (size_t)fmin(fmax(round(share * (double)count), 1), (double)count - 1);
    bool *drawn = hm_allocate(count, sizeof *drawn);
    gsl_rng *random = hm_random_create(seed, "held out");
    for (size_t i = 0, missing = held; i < count; i++) {
        drawn[i] = gsl_rng_uniform_int(random, count - i) < missing;
        missing -= drawn[i];
    }
    *data = part_of(body, drawn, false, count - held);
    *queries = part_of(body, drawn, true, held);
    gsl_rng_free(random);
    free(drawn);
}

void hm_part_free(hm_body *part) {
    free((void *)part->points.data);
    free((void *)part->labels);
    free((void *)part->values);
}
