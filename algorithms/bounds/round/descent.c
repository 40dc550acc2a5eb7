/// BFGS with a weak Wolfe line search, which learns a kink as a steep curvature and runs along it
/// (Lewis and Overton 2013). GSL's searches demand a small slope, which a kink never has.
#include "algorithms/bounds/round/descent.h"

#include <math.h>
#include <stdbool.h>

enum { N = HM_UNKNOWNS, MOST_TRIALS = 40 };

#define FIRST_GAIN 0.05  // The share of the value that the first step aims to save.
#define LEAST_GAIN 1e-13 // A step that aims at less than this share ends the descent.

typedef struct {
    hm_objective *evaluate;
    const void *context;
    int evaluations_left;
    double inverse_hessian[N][N];
} descent;

static double dot(const double a[N], const double b[N]) {
    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += a[i] * b[i];
    return sum;
}

/// Finds a point along `step` that is lower, and where the slope has eased.
static bool search_line(descent *d, const hm_probe *from, const double step[N], hm_probe *to) {
    double slope = dot(from->gradient, step), too_short = 0, too_long = INFINITY, length = 1;
    if (!(-slope > LEAST_GAIN * from->value))
        return false;
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        for (int i = 0; i < N; i++)
            to->at[i] = from->at[i] + length * step[i];
        d->evaluate(d->context, to);
        d->evaluations_left--;
        if (!(to->value < from->value + 1e-4 * length * slope))
            too_long = length;
        else if (dot(to->gradient, step) < 0.9 * slope)
            too_short = length;
        else
            return true;
        length = isinf(too_long) ? 2 * length : (too_short + too_long) / 2;
    }
    return false;
}

static void learn_curvature(descent *d, const hm_probe *from, const hm_probe *to) {
    double moved[N], turned[N], expected[N];
    for (int i = 0; i < N; i++) {
        moved[i] = to->at[i] - from->at[i];
        turned[i] = to->gradient[i] - from->gradient[i];
    }
    for (int i = 0; i < N; i++)
        expected[i] = dot(d->inverse_hessian[i], turned);
    double scale = 1 / dot(moved, turned), stretch = (1 + scale * dot(turned, expected)) / 2;
    double correction[N];
    for (int i = 0; i < N; i++)
        correction[i] = scale * (stretch * moved[i] - expected[i]);
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            d->inverse_hessian[i][j] += moved[i] * correction[j] + correction[i] * moved[j];
}

static double steepness(const hm_probe *probe, const double units[N]) {
    double squared = 0;
    for (int i = 0; i < N; i++)
        squared += pow(units[i] * probe->gradient[i], 2);
    return sqrt(squared);
}

/// A symmetric start, or the end of an earlier descent, is right on a kink, where no step can
/// begin.
static hm_probe step_aside(const descent *d, const double units[N], hm_probe probe) {
    static const double aside[N] = {0.31, -0.73, 0.53, -0.41, 0.97, 0.67};
    double length = 1e-3 * probe.value / steepness(&probe, units);
    for (int i = 0; i < N; i++)
        probe.at[i] += length * aside[i] * units[i];
    d->evaluate(d->context, &probe);
    return probe;
}

void hm_descend(hm_objective *evaluate, const void *context, const double units[N], int evaluations,
                hm_probe *probe) {
    descent d = {evaluate, context, evaluations};
    hm_probe here = step_aside(&d, units, *probe), next;
    double slope = steepness(&here, units);
    for (int i = 0; i < N; i++)
        d.inverse_hessian[i][i] = FIRST_GAIN * here.value * pow(units[i] / slope, 2);
    while (d.evaluations_left > 0) {
        double step[N];
        for (int i = 0; i < N; i++)
            step[i] = -dot(d.inverse_hessian[i], here.gradient);
        if (!search_line(&d, &here, step, &next))
            break;
        learn_curvature(&d, &here, &next);
        here = next;
    }
    if (here.value < probe->value)
        *probe = here;
}
