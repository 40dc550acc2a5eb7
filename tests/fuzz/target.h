#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "common/error.h"

/// Reads the bytes as a file of that name, and aborts unless the outcome is a sound body or a
/// refusal that names the file. Gives the number of points, 0 for a refusal.
size_t read_soundly(const char *name, const void *bytes, size_t size);

#endif
