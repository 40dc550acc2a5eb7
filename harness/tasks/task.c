#include "harness/tasks/task.h"

#include "common/memory.h"
#include "common/parameters.h"
#include "common/text.h"
#include "harness/tasks/registry.h"

#include <math.h>
#include <string.h>

#define DECLARE(name) extern const hm_task hm_##name##_task;
HM_TASKS(DECLARE)

#define ADDRESS(name) &hm_##name##_task,
static const hm_task *const tasks[] = {HM_TASKS(ADDRESS) NULL};

const hm_task *const *hm_tasks(void) {
    return tasks;
}

hm_status hm_task_find(const char *name, const hm_task **task, hm_error *error) {
    const char *names[HM_COUNT(tasks)];
    for (size_t i = 0; tasks[i]; i++) {
        names[i] = tasks[i]->name;
        if (strcmp(names[i], name) == 0) {
            *task = tasks[i];
            return HM_OK;
        }
    }
    return HM_FAIL_UNKNOWN(error, "task", name, names, HM_COUNT(tasks) - 1);
}

hm_status hm_explain_inputs(const hm_task *task, hm_error *error) {
    size_t length = strlen(error->message);
    if (task->inputs_note)
        snprintf(error->message + length, sizeof error->message - length, ". They are %s",
                 task->inputs_note);
    return HM_INVALID;
}

hm_status hm_task_admit(const hm_task *task, const hm_body *body, size_t dropped, const char *input,
                        hm_error *error) {
    hm_status status = task->admit ? task->admit(body, dropped, error) : HM_OK;
    if (status != HM_OK)
        hm_error_locate(error, "%s", input);
    return status;
}

double hm_promised(const hm_promise *promise, const char *parameter) {
    int i = hm_parameter_find(promise->parameters, parameter);
    return i < 0 ? NAN : promise->values[i];
}
