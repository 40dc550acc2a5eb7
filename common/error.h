/// Errors for people: each says the file, the place, the cause and the cure.
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include <hullmark/core.h>

typedef struct {
    char message[4096];
} hm_error;

#define HM_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

HM_PRINTF(2, 3) void hm_error_set(hm_error *error, const char *format, ...);

/// Puts a place, such as "suite.ini:12", and a colon before the message.
HM_PRINTF(2, 3) void hm_error_locate(hm_error *error, const char *format, ...);

/// Sets the message and gives the status: `return HM_FAIL(error, HM_INVALID, "%s: ...", path)`.
#define HM_FAIL(error, status, ...) (hm_error_set(error, __VA_ARGS__), (hm_status)(status))

/// Reports errno after failing to `verb` ("read", "write") the file. A path that is missing or
/// forbidden is HM_INVALID; a full or broken disk is HM_SYSTEM.
#define HM_FAIL_ERRNO(error, verb, path)                                                           \
    (hm_error_from_errno(error, verb, path) ? HM_SYSTEM : HM_INVALID)

/// Sets the message for HM_FAIL_ERRNO, and tells whether the machine is at fault.
bool hm_error_from_errno(hm_error *error, const char *verb, const char *path);

/// Returns from the calling function if the call fails.
#define HM_TRY(call)                                                                               \
    do {                                                                                           \
        hm_status tried = (call);                                                                  \
        if (tried != HM_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

#endif
