/// The task `sweep`: its movements, and the verdict on a round of them.
#include "common/memory.h"
#include "common/parameters.h"
#include "harness/measure/hash.h"
#include "harness/oracle/span.h"
#include "harness/tasks/distance/measures.h"
#include "harness/tasks/frames.h"
#include "harness/tasks/sweep/judge.h"
#include "harness/tasks/sweep/scenarios.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

enum { WARM_UP_SWEEPS = 8 };

/// The oracle follows the first sweeps of each stretch, a row at a time, while its effort lasts.
enum { MOST_ROWS = 32, SAMPLE_EFFORT = 200000, SWEEP_EFFORT = 2000000 };

enum { SCENARIO, SPEED, SPIN, SWEEPS, MOVES, TURNS = MOVES + 6 };

static const hm_parameter settings[] = {
    [SCENARIO] = {"scenario", "B is shot at a moving A, or runs at the wall A",
                  HM_SCENARIO_PROJECTILE, .choices = "projectile|wall"},
    [SPEED] = {"speed", "how far B goes in a sweep, in sizes", 10, 0.01, 1e6},
    [SPIN] = {"spin", "the most that a body turns in a sweep, in radians", 1, 0,
              HM_MOST_TURN / 2.0},
    [SWEEPS] = {"sweeps", "how many", 1000, 1000, 1e6, .whole = true},
    HM_VECTOR_PARAMETER("move_a", "for solve: how far A moves", 1e40),
    HM_VECTOR_PARAMETER("move_b", "for solve: how far B moves", 1e40),
    HM_VECTOR_PARAMETER("turn_a", "for solve: A's axis of rotation, times the radians",
                        HM_MOST_TURN),
    HM_VECTOR_PARAMETER("turn_b", "for solve: B's axis of rotation, times the radians",
                        HM_MOST_TURN),
    {0},
};

static hm_status check_settings(const double *values, bool in_place, hm_error *error) {
    for (int i = MOVES; settings[i].name; i += 3) {
        hm_vec3 vector;
        if (!hm_vector_if_set(&values[i], &vector))
            continue;
        if (!in_place)
            return HM_FAIL(error, HM_INVALID,
                           "%s is for solve. A run makes its own movements: set scenario, speed "
                           "and spin instead",
                           settings[i].name);
        if (i >= TURNS && hm_length(vector) > HM_MOST_TURN)
            return HM_FAIL(error, HM_INVALID,
                           "%s is %g radians long, and the most is %d: take a shorter time",
                           settings[i].name, hm_length(vector), HM_MOST_TURN);
    }
    return HM_OK;
}

typedef struct {
    hm_oracle_sweep found[MOST_ROWS][HM_STRETCHES];
    size_t rows;
} sample;

typedef struct {
    hm_frames frames;
    hm_movement *movements; ///< Two for each sweep, those that warm up first.
    hm_swept_body bodies[2];
    double size;
    sample samples[HM_COUNT(hm_measures_names)]; ///< Each is taken when it is first needed.
} workload;

static void *open_workload(const hm_brief *brief, hm_bytes *questions) {
    const double *given = brief->settings;
    workload *sweeps = hm_allocate(1, sizeof *sweeps);
    sweeps->frames =
        brief->in_place ? (hm_frames){0, 1} : (hm_frames){WARM_UP_SWEEPS, (size_t)given[SWEEPS]};
    size_t total = sweeps->frames.warm_up + sweeps->frames.count;
    hm_movement *movements = sweeps->movements = hm_allocate(2 * total, sizeof *movements);
    for (int i = 0; i < 2; i++) {
        movements[i] = hm_resting(brief->bodies[i].points);
        hm_vector_if_set(&given[MOVES + 3 * i], &movements[i].move);
        hm_vector_if_set(&given[TURNS + 3 * i], &movements[i].turn);
        sweeps->bodies[i] = hm_swept_body_of(&brief->bodies[i], movements[i].pivot);
        sweeps->size = fmax(sweeps->size, hm_extent_of(brief->bodies[i].points).size);
    }
    hm_scenario scenario = {(hm_scenario_kind)given[SCENARIO], given[SPEED], given[SPIN]};
    if (!brief->in_place)
        hm_make_sweeps(brief->bodies, scenario, brief->seed, movements, total);
    hm_bytes_put(questions, &sweeps->frames, 1, sizeof sweeps->frames);
    hm_bytes_put(questions, movements, 2 * total, sizeof *movements);
    return sweeps;
}

static void close_workload(void *opened) {
    workload *sweeps = opened;
    hm_swept_body_free(&sweeps->bodies[0]);
    hm_swept_body_free(&sweeps->bodies[1]);
    free(sweeps->movements);
    free(sweeps);
}

static hm_sweep_case case_of(workload *sweeps, const hm_promise *promise, size_t frame) {
    const char *measures = hm_json_get_text(promise->traits, "measures");
    bool hulls = strcmp(measures, hm_measures_names[HM_MEASURES_HULLS]) == 0;
    return (hm_sweep_case){sweeps->bodies, &sweeps->movements[2 * (sweeps->frames.warm_up + frame)],
                           hulls ? HM_MEASURES_HULLS : HM_MEASURES_SURFACES, sweeps->size, promise};
}

static size_t stretch_start(const workload *sweeps, size_t stretch) {
    return stretch * sweeps->frames.count / HM_STRETCHES;
}

static void take_sample(workload *sweeps, const hm_promise *promise, sample *taken) {
    bool single = sweeps->frames.count == 1;
    for (size_t effort = 0; taken->rows < (single ? 1 : MOST_ROWS) && effort < SAMPLE_EFFORT;
         taken->rows++) {
        for (size_t i = 0; i < (single ? 1 : HM_STRETCHES); i++) {
            hm_sweep_case sweep = case_of(sweeps, promise, stretch_start(sweeps, i) + taken->rows);
            taken->found[taken->rows][i] = hm_oracle_first_contact(sweep.bodies, sweep.movements,
                                                                   sweep.measures, SWEEP_EFFORT);
            effort += taken->found[taken->rows][i].effort;
        }
    }
}

/// NULL for a sweep outside the sample.
static const hm_oracle_sweep *truth_of(workload *sweeps, const hm_sweep_case *sweep, size_t frame) {
    sample *taken = &sweeps->samples[sweep->measures];
    if (taken->rows == 0)
        take_sample(sweeps, sweep->promise, taken);
    for (size_t i = 0; i < HM_STRETCHES; i++)
        if (frame >= stretch_start(sweeps, i) && frame - stretch_start(sweeps, i) < taken->rows)
            return &taken->found[frame - stretch_start(sweeps, i)][i];
    return NULL;
}

typedef struct {
    double hits, checked, proven;
    double contacts, missed, lateness; ///< Of the sample's true contacts.
} tally;

static bool judge_sweep(workload *sweeps, const hm_promise *promise, size_t frame,
                        const hm_impact *impact, tally *sum, hm_error *why) {
    hm_sweep_case sweep = case_of(sweeps, promise, frame);
    if (!hm_check_impact(&sweep, impact, why))
        return false;
    sum->hits += impact->hit;
    const hm_oracle_sweep *truth = truth_of(sweeps, &sweep, frame);
    if (!truth)
        return true;
    if (promise->guarantee != HM_HEURISTIC && !hm_check_first(&sweep, impact, truth, why))
        return false;
    bool proven = hm_proven_first(&sweep, impact, truth);
    sum->proven += proven;
    sum->checked += proven || truth->contact;
    if (truth->contact) {
        sum->contacts++;
        sum->missed += !impact->hit;
        sum->lateness += impact->hit ? fmax(impact->time - truth->clear_until, 0) : 0;
    }
    return true;
}

/// NULL if an answer is wrong.
static json_t *judge_sweeps(workload *sweeps, const hm_hearing *hearing, const hm_impact *impacts,
                            hm_error *why) {
    tally sum = {0};
    for (size_t i = 0; i < hearing->answered; i++) {
        size_t frame = hm_frame_of(i, hearing->answered, sweeps->frames.count);
        if (!judge_sweep(sweeps, &hearing->promise, frame, &impacts[i], &sum, why)) {
            if (sweeps->frames.count > 1)
                hm_error_locate(why, "in sweep %zu", frame);
            return NULL;
        }
    }
    return json_pack("{sf sf s{so so so}}", "checked", sum.checked, "proven", sum.proven, "metrics",
                     "hits", hm_json_number(sum.hits / (double)hearing->answered), "misses",
                     hm_json_number(sum.missed / sum.contacts), "lateness",
                     hm_json_number(sum.lateness / (sum.contacts - sum.missed)));
}

static void show(const hm_impact *impact, bool proven, json_t *shown) {
    json_object_update_new(shown, json_pack("{sb sb}", "hit", impact->hit, "proven", proven));
    if (!impact->hit)
        return;
    json_object_set_new(shown, "time", hm_json_number(impact->time));
    json_object_set_new(shown, "point", hm_json_vector(impact->point));
    if (hm_length(impact->normal) > 0)
        json_object_set_new(shown, "normal", hm_json_vector(impact->normal));
}

/// Leaves out the padding, which may hold anything.
static uint64_t hash_of(const hm_impact *impacts, size_t count) {
    uint64_t hash = 0;
    for (const hm_impact *at = impacts; at < impacts + count; at++) {
        hash = hm_hash(hash, &at->hit, sizeof at->hit);
        hash = hm_hash(hash, &at->time, sizeof *at - offsetof(hm_impact, time));
    }
    return hash;
}

static bool judge(void *opened, hm_hearing *hearing, hm_error *why) {
    workload *sweeps = opened;
    const hm_impact *impacts = HM_TAKE(&hearing->answers, hm_impact, hearing->answered);
    if (!impacts || !hm_frames_possible(hearing->answered, sweeps->frames.count))
        return HM_REJECT(why, "its answers are damaged");

    // Answers that are the same, bit for bit, as an earlier round's need no second look.
    hm_hash_text key = hm_hash_key(hash_of(impacts, hearing->answered));
    json_t *verdict = json_object_get(hearing->memory, key.text);
    if (!verdict) {
        if (!(verdict = judge_sweeps(sweeps, hearing, impacts, why)))
            return false;
        json_object_set_new(hearing->memory, key.text, verdict);
    }
    json_object_update(hearing->metrics, json_object_get(verdict, "metrics"));
    hearing->checked = (size_t)hm_json_get_number(verdict, "checked");
    if (hearing->shown)
        show(impacts, hm_json_get_number(verdict, "proven") > 0, hearing->shown);
    return true;
}

const hm_task hm_sweep_task = {
    .name = "sweep",
    .workload_version = 1,
    .body_count = 2,
    .settings = settings,
    .answer_fields =
        (const char *const[]){"measures", "hit", "time", "point", "normal", "proven", NULL},
    .check = check_settings,
    .open = open_workload,
    .judge = judge,
    .close = close_workload,
};
