#include "common/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hm_error_set(hm_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void hm_error_locate(hm_error *error, const char *format, ...) {
    hm_error place, cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    hm_error_set(error, "%s: %s", place.message, cause.message);
}

bool hm_error_from_errno(hm_error *error, const char *verb, const char *path) {
    static const struct {
        int code;
        bool machine;
        const char *cure;
    } causes[] = {
        {ENOENT, false, "check the path"},
        {ENOTDIR, false, "check the path"},
        {ELOOP, false, "check the path's links"},
        {ENAMETOOLONG, false, "use a shorter path"},
        {EISDIR, false, "name a file"},
        {EEXIST, false, "choose another name"},
        {EACCES, false, "check the permissions"},
        {EPERM, false, "check the permissions"},
        {EROFS, false, "choose a place that can be written"},
        {ENOSPC, true, "the disk is full, so free some space"},
        {EDQUOT, true, "free some space"},
        {EFBIG, true, "raise the limit on file size (ulimit -f)"},
        {EMFILE, true, "raise the limit on open files (ulimit -n)"},
    };
    int code = errno;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        if (causes[i].code == code) {
            hm_error_set(error, "%s: cannot %s: %s; %s", path, verb, strerror(code),
                         causes[i].cure);
            return causes[i].machine;
        }
    }
    hm_error_set(error, "%s: cannot %s: %s", path, verb, strerror(code));
    return true;
}
