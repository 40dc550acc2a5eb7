/// Undoes what editors, word processors and web pages do to a suite's text.
#ifndef HARNESS_SUITES_TYPING_H
#define HARNESS_SUITES_TYPING_H

#include <stddef.h>

/// UTF-8 for the caller to free, from that, UTF-16 or Windows-1252; NULL if the bytes are no text.
char *hm_decode_text(const char *bytes, size_t size);

/// Outside quotes, turns Unicode's other spaces into plain ones, and removes invisible marks.
void hm_plain_spacing(char *line);

#endif
