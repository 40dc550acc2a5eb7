/// What every module says about itself. A task's header in modules/ adds its functions.
#ifndef HULLMARK_MODULE_H
#define HULLMARK_MODULE_H

#include <hullmark/core.h>

typedef enum {
    HM_EXACT,     ///< The answer that its definition gives.
    HM_BOUNDED,   ///< Within a factor 1 + eps of that, where `eps` is one of its parameters.
    HM_HEURISTIC, ///< Valid, but of no promised quality.
} hm_guarantee;

typedef enum { HM_CPU, HM_CUDA } hm_backend;

/// A number that the user may set, as in `kdtree:leaf=16`.
typedef struct {
    const char *name;
    const char *summary;
    double preset;    ///< The default.
    double low, high; ///< The range, ends included. Ignored if there are choices.
    /// NULL, or all that it may be: "6|8|14". A word, as in "smooth|random", has its position
    /// from 0 as its value.
    const char *choices;
    bool whole;    ///< Only whole numbers.
    bool in_label; ///< Shown in labels and ids even at its default.
} hm_parameter;

#define HM_MOST_PARAMETERS 16

/// The first member of every module.
typedef struct {
    // A task's HM_..._INFO macro fills these three.
    size_t size; ///< Of the whole module, so that later releases can add functions to it.
    const char *task;
    int version; ///< Of the task's interface.

    const char *name; ///< Letters, digits, '-', '_', '.' and '+'.
    const char *summary;
    const char *citation; ///< May be NULL.
    hm_guarantee guarantee;
    hm_backend backend;
    bool thread_safe; ///< Separate threads may run separate calls at once.
    /// NULL, or an array that ends at an entry with no name.
    const hm_parameter *parameters;
    /// The module runs only when asked for by name once the product of the bodies' point counts
    /// passes this. 0 is no limit.
    double size_limit;

    // Only peers, the modules that call another library, fill these three.
    const char *library;     ///< Its name and version.
    const char *counterpart; ///< The module that answers the same question with our own code.
    double tolerance;        ///< The error allowed, as a share of the bodies' size. 0 is 1e-9.

    const void *reserved[4];
} hm_module_info;

/// What the harness hands to each of a module's functions.
typedef struct {
    double parameters[HM_MOST_PARAMETERS]; ///< In the order of the module's own list.
    hm_work work;                          ///< For the module to add to.
    char message[256];                     ///< Optionally, why a call did not return HM_OK.
} hm_call;

/// The library's own modules, ending in NULL.
HM_API const hm_module_info *const *hm_modules(void);

/// Makes a shared object a plug-in. List its modules: HM_PLUGIN(&first.info, &second.info)
#define HM_PLUGIN(...)                                                                             \
    HM_API const hm_module_info *const *hm_plugin_modules(void);                                   \
    const hm_module_info *const *hm_plugin_modules(void) {                                         \
        static const hm_module_info *const modules[] = {__VA_ARGS__, NULL};                        \
        return modules;                                                                            \
    }

#endif
