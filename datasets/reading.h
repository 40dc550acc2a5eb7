/// What the user may say of how to read a file. All zeros is the default.
#ifndef DATASETS_READING_H
#define DATASETS_READING_H

#include <stddef.h>

/// Which of a robot's shapes make its links' bodies. Unless stated, the collision ones do.
typedef enum { HM_UNSTATED_GEOMETRY, HM_COLLISION, HM_VISUAL } hm_geometry;

/// Hears of each file as its reading begins, and of NULL as that ends. `size` is 0 for a pipe.
typedef struct {
    void (*notice)(void *context, const char *path, size_t size);
    void *context;
} hm_onlooker;

typedef struct {
    hm_geometry geometry;
    const char *columns; ///< NULL, or the columns of delimited text: "X,Y[,Z[,LABEL[,VALUE]]]".
    const hm_onlooker *onlooker; ///< Or NULL.
} hm_reading;

/// As URDF and --geometry spell it.
static inline const char *hm_geometry_name(hm_geometry geometry) {
    return geometry == HM_VISUAL ? "visual" : "collision";
}

#endif
