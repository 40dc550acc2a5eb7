#include "harness/measure/interrupt.h"

#include "common/memory.h"

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t caught;

static void note(int signal_number) {
    caught = signal_number;
}

void hm_interrupt_catch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < HM_COUNT(signals); i++) {
        struct sigaction before;
        sigaction(signals[i], &action, &before);
        if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN) // Under nohup.
            sigaction(signals[i], &before, NULL);
    }
}

bool hm_interrupted(void) {
    return caught;
}

void hm_interrupt_obey(void) {
    if (caught) {
        fflush(NULL);
        raise(caught);
    }
}
