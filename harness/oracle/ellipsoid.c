/// Put any weights on points in d dimensions, and take their covariance C. No ellipsoid around them
/// has a product of radii below sqrt(det(d C)) (John 1948), and the one of that shape that reaches
/// the farthest point bounds it above. Passing weight between two points at a time closes the gap
/// (Böhning 1986). A fault in choosing weights could only leave the bracket wide.
#include "harness/oracle/ellipsoid.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { MOST_PASSES = 20000, MOST_EXCHANGES = 2000 }; // The second is for each pass.

typedef struct {
    hm_vec3 point;
    double weight;
} mass;

typedef struct {
    int dimension;
    mass *masses;
    size_t count;
    hm_vec3 mean, inverse[3]; ///< Of the covariance, which is given 1 on the unused axes.
    double determinant;
} weighting;

static void take_moments(weighting *w) {
    hm_vec3 c[3] = {{0, 0, 0}, {0, w->dimension < 2, 0}, {0, 0, w->dimension < 3}};
    w->mean = (hm_vec3){0, 0, 0};
    for (size_t i = 0; i < w->count; i++)
        w->mean = hm_add_scaled(w->mean, w->masses[i].point, w->masses[i].weight);
    for (size_t i = 0; i < w->count; i++) {
        hm_vec3 p = hm_sub(w->masses[i].point, w->mean);
        for (int row = 0; row < 3; row++)
            c[row] = hm_add_scaled(c[row], p, w->masses[i].weight * hm_coordinate(p, row));
    }
    w->determinant = hm_dot(c[0], hm_cross(c[1], c[2]));
    for (int row = 0; row < 3; row++)
        w->inverse[row] =
            hm_scale(hm_cross(c[(row + 1) % 3], c[(row + 2) % 3]), 1 / w->determinant);
}

/// 1 + (p - mean)' C^-1 (q - mean). At best, no point's leverage on itself passes d + 1.
static double leverage(const weighting *w, hm_vec3 p, hm_vec3 q) {
    return 1 + hm_dot(hm_sub(p, w->mean), hm_rotate(w->inverse, hm_sub(q, w->mean)));
}

/// Unless no mass has more leverage than `enough`, gives the one with most some weight, from the
/// giver that raises the determinant most. Tells whether it did.
static bool exchange(weighting *w, double enough) {
    mass *taker = NULL, *giver = NULL;
    double most = enough, best_gain = 0, best_amount = 0;
    for (mass *m = w->masses; m < w->masses + w->count; m++) {
        double own = leverage(w, m->point, m->point);
        taker = own > most ? m : taker;
        most = own > most ? own : most;
    }
    for (mass *m = w->masses; taker && m < w->masses + w->count; m++) {
        double own = leverage(w, m->point, m->point), shared = leverage(w, m->point, taker->point);
        double slope = most - own, bend = fmax(most * own - shared * shared, 0);
        double amount = fmin(m->weight, slope / (2 * bend)),
               gain = amount * (slope - amount * bend);
        if (slope > 0 && gain > best_gain) {
            giver = m;
            best_gain = gain;
            best_amount = amount;
        }
    }
    if (!giver)
        return false;
    taker->weight += best_amount;
    giver->weight -= best_amount;
    take_moments(w);
    return true;
}

static void drop_weightless(weighting *w) {
    for (size_t i = w->count; i-- > 0;)
        if (w->masses[i].weight == 0)
            w->masses[i] = w->masses[--w->count];
}

/// Maps the points so that the span's simplex fills a unit box, and weights its corners equally.
/// Returns what the map divides volumes by.
static double begin(hm_points points, const hm_span *span, hm_vec3 *mapped, weighting *w) {
    hm_vec3 rows[3] = {0};
    size_t corners[3] = {0};
    double shrinkage = 1, share = 1.0 / (span->dimension + 1);
    for (int axis = 0; axis < span->dimension; axis++) {
        double width = 0;
        for (size_t i = 0; i < points.count; i++) {
            double own = fabs(hm_dot(span->axes[axis], hm_sub(points.data[i], span->origin)));
            corners[axis] = own > width ? i : corners[axis];
            width = fmax(width, own);
        }
        rows[axis] = hm_scale(span->axes[axis], 1 / width);
        shrinkage *= width;
    }
    for (size_t i = 0; i < points.count; i++)
        mapped[i] = hm_rotate(rows, hm_sub(points.data[i], span->origin));
    *w = (weighting){span->dimension};
    *HM_APPEND(w->masses, w->count) = (mass){{0, 0, 0}, share};
    for (int axis = 0; axis < span->dimension; axis++)
        *HM_APPEND(w->masses, w->count) = (mass){mapped[corners[axis]], share};
    take_moments(w);
    return shrinkage;
}

hm_bracket hm_oracle_least_ellipsoid(hm_points points, const hm_span *span, double asked) {
    hm_vec3 *mapped = hm_allocate(points.count, sizeof *mapped);
    weighting w;
    double shrinkage = begin(points, span, mapped, &w), d = span->dimension;
    hm_bracket least = {0, INFINITY};
    for (int pass = 0; pass < MOST_PASSES && least.low < asked && asked <= least.high; pass++) {
        hm_vec3 farthest = mapped[0];
        double most = 0;
        for (size_t i = 0; i < points.count; i++) {
            double own = leverage(&w, mapped[i], mapped[i]);
            farthest = own > most ? mapped[i] : farthest;
            most = own > most ? own : most;
        }
        least = (hm_bracket){shrinkage * sqrt(w.determinant * pow(d, d)),
                             shrinkage * sqrt(w.determinant * pow(most - 1, d))};
        drop_weightless(&w);
        *HM_APPEND(w.masses, w.count) = (mass){farthest, 0};
        double enough = d + 1 + (most - d - 1) / 4;
        for (int step = 0; step < MOST_EXCHANGES && exchange(&w, enough);)
            step++;
    }
    free(w.masses);
    free(mapped);
    return least;
}
