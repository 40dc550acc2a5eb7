/// Ctrl-C, SIGTERM and SIGHUP, put off until the run is in a fit state to be left.
#ifndef HARNESS_MEASURE_INTERRUPT_H
#define HARNESS_MEASURE_INTERRUPT_H

#include <stdbool.h>

/// From here on the first signal is only noted, so long as hm_interrupted() is asked within two
/// seconds. Otherwise, or at a second signal, the process ends at once.
void hm_interrupt_catch(void);

bool hm_interrupted(void);

/// Dies of the signal, if there was one, so that a calling script stops too.
void hm_interrupt_obey(void);

#endif
