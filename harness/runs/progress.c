#include "harness/runs/progress.h"

#include "harness/measure/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, SECONDS_BETWEEN_LINES = 15 };

bool hm_can_redraw_line(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void hm_redraw_line(const char *line) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    // A line that wraps cannot be erased, and one cut inside a character is garbled.
    size_t length = strnlen(line, (window.ws_col ? window.ws_col : 80) - 1U);
    while (length > 0 && (line[length] & 0xC0) == 0x80)
        length--;
    fprintf(stderr, "\r\033[K%.*s", (int)length, line);
}

hm_progress hm_progress_start(size_t cases, size_t rounds) {
    return (hm_progress){cases, rounds, .on_terminal = hm_can_redraw_line()};
}

static void draw_bar(const hm_progress *progress, size_t round, int percent, const char *id) {
    int filled = percent * BAR_WIDTH / 100;
    char line[512];
    snprintf(line, sizeof line, "[%-*.*s] %3d%%  round %zu of %zu  %s", BAR_WIDTH, filled,
             "####################", percent, round + 1, progress->rounds, id);
    hm_redraw_line(line);
}

void hm_progress_show(hm_progress *progress, size_t round, bool first_of_round, const char *id) {
    int percent = (int)(100 * progress->done / (progress->cases * progress->rounds));
    if (progress->on_terminal) {
        draw_bar(progress, round, percent, id);
    } else if (first_of_round || hm_seconds_since(progress->last_line) > SECONDS_BETWEEN_LINES) {
        fprintf(stderr, "round %zu of %zu, %zu case%s: %d%% done\n", round + 1, progress->rounds,
                progress->cases, progress->cases == 1 ? "" : "s", percent);
        progress->last_line = hm_now();
    }
}

void hm_progress_note(const hm_progress *progress, const char *format, ...) {
    hm_progress_end(progress);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void hm_progress_end(const hm_progress *progress) {
    if (progress->on_terminal)
        hm_redraw_line("");
}
