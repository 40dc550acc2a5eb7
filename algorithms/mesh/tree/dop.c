/// Discrete oriented polytopes. Each of B's keeps its corners, and is realigned to A's directions
/// by taking the DOP of those (Klosowski, Held, Mitchell, Sowizral and Zikan 1998).
#include "algorithms/shapes/dop.h"

#include "algorithms/mesh/tree/volume.h"
#include "algorithms/shapes/realign_kernel.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double low, high;
} slab;

typedef struct {
    hm_vec3 *corners; ///< NULL for a node of few triangles.
    size_t corner_count;
    slab slabs[]; ///< k / 2 of them, measured from zero.
} dop;

static slab joined(slab a, slab b) {
    return (slab){b.low < a.low ? b.low : a.low, b.high > a.high ? b.high : a.high};
}

static slab slab_around(const hm_vec3 triangle[3], hm_vec3 direction) {
    hm_vec3 h = hm_rotate(triangle, direction);
    return joined((slab){h.x, h.x}, joined((slab){h.y, h.y}, (slab){h.z, h.z}));
}

/// `inside` is any point of it. The slabs are widened, or rounding might leave a flat DOP empty.
static hm_status find_corners(dop *volume, int k, hm_vec3 inside, double size) {
    double rounding = 0x1p-49 * (hm_length(inside) + size);
    hm_dop local = {k, inside};
    for (int i = 0; i < k / 2; i++) {
        double base = hm_dot(hm_slab_direction(k, i), inside);
        local.low[i] = volume->slabs[i].low - base - rounding;
        local.high[i] = volume->slabs[i].high - base + rounding;
    }
    hm_vec3 corners[HM_DOP_MOST_CORNERS];
    volume->corner_count = hm_dop_corners(&local, corners);
    volume->corners = malloc(volume->corner_count * sizeof *corners);
    if (!volume->corners)
        return HM_NO_MEMORY;
    memcpy(volume->corners, corners, volume->corner_count * sizeof *corners);
    return HM_OK;
}

static void release(void *volume) {
    dop *own = volume;
    free(own->corners);
    own->corners = NULL;
}

static hm_status fit(const hm_volume_table *kind, const hm_contents *contents, void *volume,
                     double *girth) {
    const dop *first = contents->children[0], *second = contents->children[1];
    dop *own = volume;
    release(own);
    for (int i = 0; i < kind->k / 2; i++)
        own->slabs[i] = first ? joined(first->slabs[i], second->slabs[i])
                              : slab_around(contents->corners.data, hm_slab_direction(kind->k, i));
    const slab *s = own->slabs; // The first three are the axes'.
    *girth = hm_distance_squared((hm_vec3){s[0].low, s[1].low, s[2].low},
                                 (hm_vec3){s[0].high, s[1].high, s[2].high});
    if (contents->corners.count <= HM_FEW_CORNERS)
        return HM_OK;
    return find_corners(own, kind->k, contents->corners.data[0], sqrt(*girth));
}

static void move(const hm_volume_table *kind, const void *volume, hm_points corners,
                 const hm_move *by, hm_moved_volume *moved) {
    const dop *own = volume;
    int k = moved->dop.k = kind->k;
    hm_slabs turned;
    for (int i = 0; i < HM_PADDED_SLABS; i++)
        turned.directions[i] = i < k / 2 ? hm_unrotate(by->pose.rotation, hm_slab_direction(k, i))
                                         : (hm_vec3){0, 0, 0};
    HM_DISPATCH(hm_realign)
    (own->corners ? (hm_points){own->corners, own->corner_count} : corners, &(hm_vec3){0, 0, 0},
     k / 2, &turned);
    for (int i = 0; i < k / 2; i++) { // No direction is as long as 2.
        double shift = hm_dot(hm_slab_direction(k, i), by->pose.translation);
        moved->dop.low[i] = turned.low[i] + shift - 2 * by->margin;
        moved->dop.high[i] = turned.high[i] + shift + 2 * by->margin;
    }
}

static bool meets(const void *volume, const hm_moved_volume *moved) {
    const slab *slabs = ((const dop *)volume)->slabs;
    for (int i = 0; i < moved->dop.k / 2; i++)
        if (slabs[i].low > moved->dop.high[i] || slabs[i].high < moved->dop.low[i])
            return false;
    return true;
}

#define DOP_VOLUME(k)                                                                              \
    { sizeof(dop) + (k) / 2 * sizeof(slab), k, false, fit, move, meets, release }

const hm_volume_table hm_dop14_volume = DOP_VOLUME(14);
const hm_volume_table hm_dop18_volume = DOP_VOLUME(18);
const hm_volume_table hm_dop26_volume = DOP_VOLUME(26);
