#include "harness/commands/command.h"

hm_status hm_command_data(hm_invocation *invocation) {
    return HM_FAIL(&invocation->error, HM_INVALID, "there are no readers yet");
}
