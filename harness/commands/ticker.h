/// Progress through large files, on standard error: one line redrawn on a terminal, and a line now
/// and then elsewhere. Small and quick work shows nothing.
#ifndef HARNESS_COMMANDS_TICKER_H
#define HARNESS_COMMANDS_TICKER_H

#include <stddef.h>

typedef struct hm_ticker hm_ticker;

hm_ticker *hm_ticker_start(void);

/// Names the step that begins. `verb` ("reading") is borrowed.
void hm_ticker_begin(hm_ticker *ticker, const char *verb, const char *path, size_t size);

/// Ends the step, and leaves the terminal clear for a message.
void hm_ticker_end(hm_ticker *ticker);

void hm_ticker_stop(hm_ticker *ticker);

#endif
