#include <hullmark/core.h>

const char *hm_status_text(hm_status status) {
    switch (status) {
    case HM_OK:
        return "ok";
    case HM_INVALID:
        return "invalid input";
    case HM_UNSUPPORTED:
        return "not supported for this input";
    case HM_NO_MEMORY:
        return "out of memory";
    case HM_GAVE_UP:
        return "reached the bound on its steps";
    case HM_SYSTEM:
        return "the machine failed";
    }
    return "an unknown status";
}

const char *hm_version(void) {
    return HM_VERSION;
}
