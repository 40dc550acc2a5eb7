/// The file formats that hold one body. A new one is a file here and a line in format.c.
#ifndef DATASETS_FORMATS_FORMAT_H
#define DATASETS_FORMATS_FORMAT_H

#include "datasets/formats/builder.h"
#include "datasets/formats/file.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const char *extensions; ///< Without dots, separated by blanks.
    /// Whether the content says that the file is of this format.
    bool (*recognize)(const hm_file *file);
    /// Makes no system calls. Its messages begin with the file and the line or byte.
    hm_status (*read)(const hm_file *file, hm_builder *builder, hm_error *error);
    /// Writes numbers that read back exactly. NULL if the format is only read.
    void (*write)(const hm_body *body, FILE *stream);
    bool holds_triangles, holds_labels_and_values;
} hm_file_format;

/// Reports that there is not the memory to read the file.
#define HM_FAIL_MEMORY_IN(file, error)                                                             \
    ((void)HM_FAIL_MEMORY(error), hm_error_locate(error, "%s", (file)->path), HM_NO_MEMORY)

/// Reads a body's arrays in whichever format they are, gzipped or not: told by content first, then
/// by extension.
hm_status hm_file_read(const hm_file *file, hm_model *model, hm_error *error);

/// The format that the path's extension stands for, before any ".gz", or NULL.
const hm_file_format *hm_file_format_named(const char *path);

/// Fails, with what to do about it, if the file is of a kind that we know but do not read.
hm_status hm_refuse_foreign(const hm_file *file, hm_error *error);

#endif
