#include "algorithms/core/points.h"

#include "algorithms/core/pages.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { LEAST_CHUNK = 1 << 16 }; // Smaller ones take less time than waking a thread.

bool hm_points_finite(hm_points points) {
    bool finite = hm_points_valid(points);
    for (size_t i = 0; finite && i < points.count; i++)
        finite = hm_finite(points.data[i]);
    return finite;
}

size_t hm_visit_chunks(hm_points points, hm_chunk_visitor *visit, void *context) {
    size_t chunks = points.count / LEAST_CHUNK;
    if (chunks < 2) {
        visit(context, 0, points);
        return 1;
    }
    chunks = chunks < HM_MOST_CHUNKS ? chunks : HM_MOST_CHUNKS;
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < chunks; i++) {
        size_t begin = points.count * i / chunks, end = points.count * (i + 1) / chunks;
        visit(context, i, (hm_points){points.data + begin, end - begin});
    }
    return chunks;
}

hm_status hm_columns_create(size_t count, hm_columns *columns) {
    size_t length = (count / HM_MOST_LANES + 2) * HM_MOST_LANES;
    double *block = hm_allocate_aligned(3 * length * sizeof *block);
    if (!block)
        return HM_NO_MEMORY;
    *columns = (hm_columns){block, block + length, block + 2 * length, count};
    return HM_OK;
}

void hm_columns_pad(hm_columns *columns) {
    for (size_t i = 0; i < HM_MOST_LANES; i++)
        hm_columns_set(columns, columns->count + i, hm_columns_get(columns, columns->count - 1));
}

void hm_columns_free(hm_columns *columns) {
    free(columns->x);
    *columns = (hm_columns){0};
}
