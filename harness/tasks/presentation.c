#include "harness/tasks/presentation.h"

#include "common/memory.h"
#include "harness/tasks/registry.h"

#include <string.h>

#define DECLARE(name) extern const hm_presentation hm_##name##_presentation;
HM_TASKS(DECLARE)

const hm_presentation *hm_presentation_find(const char *task) {
#define ADDRESS(name) &hm_##name##_presentation,
    static const hm_presentation *const all[] = {HM_TASKS(ADDRESS)};
    for (size_t i = 0; i < HM_COUNT(all); i++)
        if (strcmp(all[i]->task, task) == 0)
            return all[i];
    return NULL;
}

const hm_size_unit *hm_size_unit_of(const hm_presentation *presentation) {
    static const hm_size_unit points = {"point", "points", 1};
    return presentation->size_unit ? presentation->size_unit : &points;
}
