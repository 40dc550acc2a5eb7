/// Real models, read from the Debian packages that ship them.
#ifndef DATASETS_CATALOG_H
#define DATASETS_CATALOG_H

#include "datasets/dataset.h"

typedef struct {
    const char *name; ///< Without "real:".
    const char *summary;
    const char *package;
    const char *source, *license;
    const char *archive; ///< Under a share folder. NULL if the file lies there itself.
    const char *file;
} hm_catalog_entry;

/// The entries, ending at one with no name.
const hm_catalog_entry *hm_catalog(void);

/// Loads a model by its name, in any letter case, from the share folders of XDG_DATA_DIRS.
/// One whose package is missing is HM_UNSUPPORTED. For one thread at a time.
hm_status hm_catalog_load(const char *name, hm_model *model, hm_error *error);

#endif
