/// The modules that are built only where their library is found, each into that library's plug-in.
/// They must be known by name even where it was not, and without loading it.
#ifndef HARNESS_MODULES_OPTIONAL_H
#define HARNESS_MODULES_OPTIONAL_H

#include <hullmark/module.h>

typedef struct {
    const char *task, *name;
    const char *plugin;   ///< From the program's folder; NULL if it was not built.
    const char *packages; ///< What to install.
    bool peer;
    hm_guarantee guarantee;
    hm_backend backend;
    const char *traits[9]; ///< As its task's driver would give them: keys and values, then NULL.
} hm_optional_module;

/// Ends at an entry with no name.
extern const hm_optional_module hm_optional_modules[];

#endif
