/// What `--set` and the other keys of a suite's section can change.
#ifndef HARNESS_RUNS_SETTINGS_H
#define HARNESS_RUNS_SETTINGS_H

#include "harness/suites/suite.h"
#include "harness/tasks/task.h"

/// A task's settings, with the two that every task has and that are no part of a workload.
typedef struct {
    double of_task[HM_MOST_PARAMETERS];
    double budget;
    int threads;
} hm_settings;

extern const hm_parameter hm_general_settings[];

hm_settings hm_settings_preset(const hm_task *task);

/// Whether the key of "key=value" is in the list.
bool hm_has_key(const hm_parameter *list, const char *assignment);

/// Whether it is one that the task takes.
bool hm_is_setting(const hm_task *task, const char *assignment);

/// Reports that it is not, and returns HM_INVALID.
hm_status hm_unknown_setting(const hm_task *task, const char *assignment, bool in_suite,
                             hm_error *error);

hm_status hm_settings_assign(const hm_task *task, const char *assignment, hm_settings *settings,
                             hm_error *error);

/// Replaces the list, from malloc(), by its product with the entry's values. A bad value leaves
/// `*line` at its place.
hm_status hm_settings_multiply(const hm_task *task, const hm_suite_entry *entry, hm_settings **list,
                               size_t *list_count, int *line, hm_error *error);

#endif
