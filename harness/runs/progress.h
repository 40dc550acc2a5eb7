/// Progress on standard error: a bar on a terminal, and plain lines elsewhere.
#ifndef HARNESS_RUNS_PROGRESS_H
#define HARNESS_RUNS_PROGRESS_H

#include "common/error.h"

bool hm_can_redraw_line(void);

/// Replaces the terminal's last line with as much of this one as fits.
void hm_redraw_line(const char *line);

typedef struct {
    size_t cases, rounds;
    size_t done; ///< Of cases times rounds.
    int64_t last_line;
    bool on_terminal;
} hm_progress;

hm_progress hm_progress_start(size_t cases, size_t rounds);

/// Says that the case is about to run.
void hm_progress_show(hm_progress *progress, size_t round, bool first_of_round, const char *id);

/// Prints a line that stays.
HM_PRINTF(2, 3) void hm_progress_note(const hm_progress *progress, const char *format, ...);

void hm_progress_end(const hm_progress *progress);

#endif
