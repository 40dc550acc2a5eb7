#include "harness/commands/command.h"
#include "harness/measure/outcome.h"

int hm_exit_status_of(const json_t *results) {
    bool any_ran = false;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        hm_outcome outcome = hm_outcome_named(hm_json_get_text(result, "status"));
        if (hm_outcome_failed(outcome) && !hm_json_get_flag(result, "peer"))
            return HM_EXIT_FINDING;
        any_ran = any_ran || hm_outcome_ran(outcome);
    }
    return any_ran ? HM_EXIT_DONE : HM_EXIT_USAGE;
}
