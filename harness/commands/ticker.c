/// A thread watches from the side, so the readers' loops pay nothing. They read mapped files, and
/// the kernel counts the pages that they have reached.
#include "harness/commands/ticker.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "harness/measure/clock.h"
#include "harness/runs/progress.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { LARGE_FILE = 32 << 20, QUIET_SECONDS = 2, SECONDS_BETWEEN_LINES = 5, TICKS_A_SECOND = 5 };

struct hm_ticker {
    pthread_t thread;
    pthread_mutex_t lock; ///< Over all that follows.
    pthread_cond_t stopping;
    bool has_thread, stopped, on_terminal, on_screen;
    int64_t started, last_shown;

    const char *verb;
    char *name; ///< NULL between steps.
    double size, mapped_before, reached;
};

/// The bytes of files that this process has touched through its mappings, or 0 if unknown.
static double mapped_bytes(void) {
    size_t pages = 0;
    FILE *counts = fopen("/proc/self/statm", "re");
    bool known = counts && fscanf(counts, "%*u %*u %zu", &pages) == 1;
    if (counts)
        fclose(counts);
    return known ? (double)pages * getpagesize() : 0;
}

static char *describe(hm_ticker *ticker) {
    double reached = mapped_bytes() - ticker->mapped_before;
    if (reached > ticker->reached)
        ticker->reached = reached < ticker->size ? reached : ticker->size;
    // A share is known only of a file that is mapped here, and not yet of what follows its end.
    int percent = ticker->size > 0 ? (int)(100 * ticker->reached / ticker->size) : 0;
    char *line =
        hm_format("%3.0f s  %s %s", hm_seconds_since(ticker->started), ticker->verb, ticker->name);
    if (ticker->size >= LARGE_FILE && percent > 0 && percent < 100)
        hm_append_text(&line, ": %d%% of %.0f MB", percent, ticker->size / 1e6);
    else if (ticker->size >= LARGE_FILE)
        hm_append_text(&line, ": %.0f MB", ticker->size / 1e6);
    return line;
}

static void show(hm_ticker *ticker) {
    char *line = describe(ticker);
    if (ticker->on_terminal)
        hm_redraw_line(line);
    else
        fprintf(stderr, "%s\n", line);
    ticker->on_screen = ticker->on_terminal;
    ticker->last_shown = hm_now();
    free(line);
}

static bool is_due(const hm_ticker *ticker) {
    if (!ticker->last_shown)
        return hm_seconds_since(ticker->started) >= QUIET_SECONDS;
    return ticker->on_terminal || hm_seconds_since(ticker->last_shown) >= SECONDS_BETWEEN_LINES;
}

static struct timespec next_tick(void) {
    const int64_t second = 1000000000;
    int64_t then = hm_now() + second / TICKS_A_SECOND;
    return (struct timespec){then / second, then % second};
}

static void *tick(void *context) {
    hm_ticker *ticker = context;
    pthread_mutex_lock(&ticker->lock);
    while (!ticker->stopped) {
        if (ticker->name && is_due(ticker))
            show(ticker);
        struct timespec deadline = next_tick();
        pthread_cond_clockwait(&ticker->stopping, &ticker->lock, CLOCK_MONOTONIC, &deadline);
    }
    pthread_mutex_unlock(&ticker->lock);
    return NULL;
}

hm_ticker *hm_ticker_start(void) {
    hm_ticker *ticker = hm_allocate(1, sizeof *ticker);
    *ticker = (hm_ticker){.lock = PTHREAD_MUTEX_INITIALIZER,
                          .stopping = PTHREAD_COND_INITIALIZER,
                          .on_terminal = hm_can_redraw_line(),
                          .started = hm_now()};
    ticker->has_thread = pthread_create(&ticker->thread, NULL, tick, ticker) == 0;
    return ticker;
}

void hm_ticker_begin(hm_ticker *ticker, const char *verb, const char *path, size_t size) {
    pthread_mutex_lock(&ticker->lock);
    ticker->verb = verb;
    ticker->name = hm_printable(hm_file_name(path));
    ticker->size = (double)size;
    ticker->mapped_before = mapped_bytes();
    ticker->reached = 0;
    if (size >= LARGE_FILE || is_due(ticker))
        show(ticker);
    pthread_mutex_unlock(&ticker->lock);
}

void hm_ticker_end(hm_ticker *ticker) {
    pthread_mutex_lock(&ticker->lock);
    if (ticker->on_screen)
        hm_redraw_line("");
    ticker->on_screen = false;
    free(ticker->name);
    ticker->name = NULL;
    pthread_mutex_unlock(&ticker->lock);
}

void hm_ticker_stop(hm_ticker *ticker) {
    pthread_mutex_lock(&ticker->lock);
    ticker->stopped = true;
    pthread_cond_signal(&ticker->stopping);
    pthread_mutex_unlock(&ticker->lock);
    if (ticker->has_thread)
        pthread_join(ticker->thread, NULL);
    free(ticker);
}
