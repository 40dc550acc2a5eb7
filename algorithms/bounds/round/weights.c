/// A primal-dual interior-point method (compare Sun and Freund 2004). Khachiyan's steps crawl when
/// many points nearly touch, whereas Newton's take some twenty whatever the points are.
///
/// Lift the points to q = (p, 1), and let G[i][j] = q_i' (sum of w q q')^-1 q_j. The weights are
/// best when each point's room, 1 - G[i][i], is at least 0, and is 0 wherever it has weight.
#include "algorithms/bounds/round/weights.h"

#include <hullmark/vector.h>

enum { MOST = HM_MOST_WEIGHTED, MOST_STEPS = 100 };

#define CENTERING 0.15 // Each step aims to leave this share of the products of weight and room.

/// Factors the lower triangle in place. GSL's aborts the process where this gives NaN.
static void cholesky(int n, double a[][MOST]) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            double rest = a[i][j];
            for (int k = 0; k < j; k++)
                rest -= a[i][k] * a[j][k];
            a[i][j] = j < i ? rest / a[j][j] : sqrt(rest);
        }
    }
}

static void solve(int n, double a[][MOST], double x[]) {
    cholesky(n, a);
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < i; k++)
            x[i] -= a[i][k] * x[k];
        x[i] /= a[i][i];
    }
    for (int i = n; i-- > 0;) {
        for (int k = i + 1; k < n; k++)
            x[i] -= a[k][i] * x[k];
        x[i] /= a[i][i];
    }
}

static double total_weight(const hm_weighted *set) {
    double total = 0;
    for (int i = 0; i < set->count; i++)
        total += set->weights[i];
    return total;
}

hm_gauge hm_weights_gauge(const hm_weighted *set) {
    double total = total_weight(set), covariance[3][MOST] = {0};
    hm_gauge gauge = {0};
    for (int i = 0; i < set->count; i++)
        gauge.center = hm_add_scaled(gauge.center, set->points[i], set->weights[i] / total);
    for (int i = 0; i < set->count; i++) {
        hm_vec3 p = hm_sub(set->points[i], gauge.center);
        hm_vec3 weighted = hm_scale(p, set->weights[i] / total);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column <= row; column++)
                covariance[row][column] += hm_coordinate(weighted, row) * hm_coordinate(p, column);
    }
    cholesky(set->dimension, covariance);
    for (int row = 0; row < set->dimension; row++) { // The rows are the factor's inverse.
        hm_vec3 rest = {row == 0, row == 1, row == 2};
        for (int k = 0; k < row; k++)
            rest = hm_add_scaled(rest, gauge.rows[k], -covariance[row][k]);
        gauge.rows[row] = hm_scale(rest, 1 / covariance[row][row]);
    }
    return gauge;
}

/// Gives each point in standard deviations, and returns the greatest squared length.
static double standardize(const hm_weighted *set, hm_vec3 standard[]) {
    hm_gauge gauge = hm_weights_gauge(set);
    double greatest = 0;
    for (int i = 0; i < set->count; i++) {
        standard[i] = hm_rotate(gauge.rows, hm_sub(set->points[i], gauge.center));
        double squared = hm_dot(standard[i], standard[i]);
        greatest = squared <= greatest ? greatest : squared;
    }
    return greatest;
}

/// Cuts a step's length short of making a value negative.
static double keep_positive(double length, double value, double change) {
    return length * change < -0.95 * value ? -0.95 * value / change : length;
}

static void newton_step(hm_weighted *set, const hm_vec3 standard[], double room[]) {
    int n = set->count;
    double *weights = set->weights, per_total = 1 / total_weight(set), aim = 0;
    for (int i = 0; i < n; i++)
        aim += CENTERING * weights[i] * room[i] / n;

    double system[MOST][MOST], weight_change[MOST] = {0}, room_change[MOST], length = 1;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            double g = (1 + hm_dot(standard[i], standard[j])) * per_total;
            system[i][j] = g * g;
        }
        weight_change[i] = sqrt(system[i][i]) - 1 + aim / weights[i];
        system[i][i] += room[i] / weights[i];
    }
    solve(n, system, weight_change);
    for (int i = 0; i < n; i++) {
        room_change[i] = (aim - room[i] * weight_change[i]) / weights[i] - room[i];
        length = keep_positive(length, weights[i], weight_change[i]);
        length = keep_positive(length, room[i], room_change[i]);
    }
    for (int i = 0; i < n; i++) {
        weights[i] += length * weight_change[i];
        room[i] += length * room_change[i];
    }
}

hm_status hm_weights_solve(hm_weighted *set, double slack) {
    double room[MOST];
    for (int i = 0; i < set->count; i++) {
        set->weights[i] = (set->dimension + 1.0) / set->count;
        room[i] = 0.5;
    }
    for (int step = 0; step < MOST_STEPS; step++) {
        hm_vec3 standard[MOST];
        if (standardize(set, standard) <= set->dimension + slack)
            return HM_OK;
        newton_step(set, standard, room);
    }
    return HM_GAVE_UP;
}
