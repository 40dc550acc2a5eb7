/// Minimising a function that has kinks, as a maximum over points does.
#ifndef ALGORITHMS_BOUNDS_ROUND_DESCENT_H
#define ALGORITHMS_BOUNDS_ROUND_DESCENT_H

enum { HM_UNKNOWNS = 6 };

typedef struct {
    double at[HM_UNKNOWNS];
    double value; ///< Positive.
    double gradient[HM_UNKNOWNS];
} hm_probe;

/// Sets the probe's value and gradient. On a kink, the gradient of either side will do.
typedef void hm_objective(const void *context, hm_probe *probe);

/// Moves an evaluated probe downhill until it can go no further, or has used about `evaluations`.
/// `units` are changes in each unknown that matter about equally. A unit of 0 holds its unknown.
void hm_descend(hm_objective *evaluate, const void *context, const double units[HM_UNKNOWNS],
                int evaluations, hm_probe *probe);

#endif
