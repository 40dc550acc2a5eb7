#include "harness/tasks/driver.h"

#include "common/memory.h"
#include "harness/tasks/registry.h"

#include <string.h>

#define DECLARE(name) extern const hm_driver hm_##name##_driver;
HM_TASKS(DECLARE)

const hm_driver *hm_driver_find(const char *task) {
#define ADDRESS(name) &hm_##name##_driver,
    static const hm_driver *const all[] = {HM_TASKS(ADDRESS)};
    for (size_t i = 0; i < HM_COUNT(all); i++)
        if (strcmp(all[i]->task, task) == 0)
            return all[i];
    return NULL;
}
