#include "harness/measure/interrupt.h"

#include "common/files.h"
#include "common/memory.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2 };

static volatile sig_atomic_t caught;

/// An oracle may be deep in a long check. The journal is whole between its lines, so we can leave.
static void stop_waiting(int signal_number) {
    static const char message[] = "\nhullmark: interrupted. What was measured is kept: go on with "
                                  "`hullmark run --resume`, and the same --out\n";
    (void)signal_number;
    hm_write_all(STDERR_FILENO, message, sizeof message - 1);
    raise(caught);
}

static void note(int signal_number) {
    caught = signal_number;
    alarm(PATIENCE_SECONDS);
}

void hm_interrupt_catch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = stop_waiting}, NULL);
    for (size_t i = 0; i < HM_COUNT(signals); i++) {
        struct sigaction before;
        sigaction(signals[i], &action, &before);
        if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN) // Under nohup.
            sigaction(signals[i], &before, NULL);
    }
}

bool hm_interrupted(void) {
    if (caught)
        alarm(0);
    return caught;
}

void hm_interrupt_obey(void) {
    if (caught) {
        fflush(NULL);
        raise(caught);
    }
}
