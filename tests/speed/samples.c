#include "tests/speed/samples.h"

#include <math.h>

enum { GRID_WIDTH = 400 };

/// Uniform from -100 to 100, by the finaliser of SplitMix64.
static double scatter(uint64_t key) {
    key = (key + 1) * 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9U;
    key = (key ^ key >> 27) * 0x94D049BB133111EBU;
    return (double)(key >> 11) * 0x1p-53 * 200 - 100;
}

static double coordinate(const sample *self, size_t index, size_t axis) {
    double number = scatter(3 * index + axis);
    switch (self->precision) {
    case SIX_DECIMALS:
        return round(number * 1e6) / 1e6;
    case FLOAT32:
        return (float)number;
    case MILLIMETRES:
        return round(number * 1e3) * 1e-3;
    default:
        return number;
    }
}

hm_vec3 sample_point(const sample *self, size_t index) {
    return (hm_vec3){coordinate(self, index, 0), coordinate(self, index, 1),
                     coordinate(self, index, 2)};
}

size_t sample_triangle_count(const sample *self, size_t point_count) {
    return self->is_mesh ? 2 * (point_count - GRID_WIDTH - 1) : 0;
}

hm_triangle sample_triangle(size_t index) {
    uint32_t low = (uint32_t)(index / 2), high = low + GRID_WIDTH;
    return index % 2 ? (hm_triangle){{low, high + 1, high}}
                     : (hm_triangle){{low, low + 1, high + 1}};
}

static void put_bits(uint64_t bits, int size, FILE *stream) {
    for (int i = 0; i < size; i++)
        putc_unlocked((int)(bits >> 8 * i & 0xFF), stream);
}

static void put_zeros(int count, FILE *stream) {
    while (count-- > 0)
        putc_unlocked(0, stream);
}

static void put_float(double number, FILE *stream) {
    union {
        float number;
        uint32_t bits;
    } both = {(float)number};
    put_bits(both.bits, 4, stream);
}

static void put_double(double number, FILE *stream) {
    union {
        double number;
        uint64_t bits;
    } both = {number};
    put_bits(both.bits, 8, stream);
}

/// A line of text, or three binary numbers.
static void put_point(const sample *self, size_t index, char separator, FILE *stream) {
    for (size_t axis = 0; axis < 3; axis++) {
        double number = coordinate(self, index, axis);
        if (sample_is_text(self))
            fprintf(stream, self->precision == SIX_DECIMALS ? "%.6f%c" : "%.17g%c", number,
                    axis < 2 ? separator : '\n');
        else if (self->precision == MILLIMETRES)
            put_bits((uint64_t)llround(number * 1e3), 4, stream);
        else
            (self->precision == FLOAT32 ? put_float : put_double)(number, stream);
    }
}

static void put_points(const sample *self, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++)
        put_point(self, i, ' ', stream);
}

/// As PLY and OFF list them: the number of corners, then the corners.
static void put_faces(const sample *self, size_t point_count, FILE *stream) {
    for (size_t i = 0; i < sample_triangle_count(self, point_count); i++) {
        hm_triangle face = sample_triangle(i);
        if (sample_is_text(self)) {
            fprintf(stream, "3 %u %u %u\n", face.corner[0], face.corner[1], face.corner[2]);
        } else {
            put_bits(3, 1, stream);
            for (int k = 0; k < 3; k++)
                put_bits(face.corner[k], 4, stream);
        }
    }
}

static void write_csv(const sample *self, size_t count, FILE *stream) {
    fputs("id,x,y,z\n", stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%zu,", i);
        put_point(self, i, ',', stream);
    }
}

static void write_ply(const sample *self, size_t count, FILE *stream) {
    fprintf(stream, "ply\nformat %s 1.0\nelement vertex %zu\n",
            sample_is_text(self) ? "ascii" : "binary_little_endian", count);
    for (int axis = 0; axis < 3; axis++)
        fprintf(stream, "property %s %c\n", self->precision == FLOAT32 ? "float" : "double",
                "xyz"[axis]);
    fprintf(stream, "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
            sample_triangle_count(self, count));
    put_points(self, count, stream);
    put_faces(self, count, stream);
}

static void write_off(const sample *self, size_t count, FILE *stream) {
    fprintf(stream, "OFF\n%zu %zu 0\n", count, sample_triangle_count(self, count));
    put_points(self, count, stream);
    put_faces(self, count, stream);
}

static void write_obj(const sample *self, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++) {
        fputs("v ", stream);
        put_point(self, i, ' ', stream);
    }
    for (size_t i = 0; i < sample_triangle_count(self, count); i++) {
        hm_triangle face = sample_triangle(i);
        fprintf(stream, "f %u %u %u\n", face.corner[0] + 1, face.corner[1] + 1, face.corner[2] + 1);
    }
}

static void write_text_stl(const sample *self, size_t count, FILE *stream) {
    fputs("solid grid\n", stream);
    for (size_t i = 0; i < sample_triangle_count(self, count); i++) {
        fputs("facet normal 0.000000 0.000000 0.000000\n outer loop\n", stream);
        for (int k = 0; k < 3; k++) {
            fputs("  vertex ", stream);
            put_point(self, sample_triangle(i).corner[k], ' ', stream);
        }
        fputs(" endloop\nendfacet\n", stream);
    }
    fputs("endsolid grid\n", stream);
}

static void write_binary_stl(const sample *self, size_t count, FILE *stream) {
    put_zeros(80, stream);
    put_bits(sample_triangle_count(self, count), 4, stream);
    for (size_t i = 0; i < sample_triangle_count(self, count); i++) {
        put_zeros(12, stream); // The normal.
        for (int k = 0; k < 3; k++)
            put_point(self, sample_triangle(i).corner[k], ' ', stream);
        put_zeros(2, stream);
    }
}

static void write_pcd(const sample *self, size_t count, FILE *stream) {
    fprintf(stream, "VERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS %zu\nDATA %s\n",
            count, sample_is_text(self) ? "ascii" : "binary");
    put_points(self, count, stream);
}

/// Version 1.2, in point format 0, whose records are the shortest.
static void write_las(const sample *self, size_t count, FILE *stream) {
    enum { HEADER_SIZE = 227, RECORD_SIZE = 20 };
    fputs("LASF", stream);
    put_zeros(20, stream);
    fputs("\1\2", stream);
    put_zeros(68, stream);
    put_bits(HEADER_SIZE, 2, stream);
    put_bits(HEADER_SIZE, 4, stream); // Where the points begin.
    put_zeros(5, stream);
    put_bits(RECORD_SIZE, 2, stream);
    put_bits(count, 4, stream);
    put_zeros(20, stream);
    for (int axis = 0; axis < 3; axis++)
        put_double(1e-3, stream);
    put_zeros(72, stream); // The offsets and the bounds.
    for (size_t i = 0; i < count; i++) {
        put_point(self, i, ' ', stream);
        put_zeros(RECORD_SIZE - 12, stream);
    }
}

static void write_npy(const sample *self, size_t count, FILE *stream) {
    enum { DICTIONARY_SIZE = 118 };
    fputs("\x93NUMPY", stream);
    put_bits(1, 2, stream);
    put_bits(DICTIONARY_SIZE, 2, stream);
    int length = fprintf(stream, "{'descr': '<f%d', 'fortran_order': False, 'shape': (%zu, 3)}",
                         self->precision == FLOAT32 ? 4 : 8, count);
    fprintf(stream, "%*c", DICTIONARY_SIZE - length, '\n');
    put_points(self, count, stream);
}

static void write_kitti(const sample *self, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++) {
        put_point(self, i, ' ', stream);
        put_float(0.5, stream);
    }
}

const sample samples[] = {
    {"cloud.xyz", put_points, SIX_DECIMALS},
    {"cloud-17.xyz", put_points, SEVENTEEN_DIGITS},
    {"cloud.csv", write_csv, SIX_DECIMALS},
    {"cloud-text.pcd", write_pcd, SIX_DECIMALS},
    {"cloud-text.ply", write_ply, SIX_DECIMALS},
    {"mesh-text.ply", write_ply, SIX_DECIMALS, .is_mesh = true},
    {"mesh.obj", write_obj, SIX_DECIMALS, .is_mesh = true},
    {"mesh-17.obj", write_obj, SEVENTEEN_DIGITS, .is_mesh = true},
    {"mesh.off", write_off, SIX_DECIMALS, .is_mesh = true},
    {"mesh-text.stl", write_text_stl, SIX_DECIMALS, .is_mesh = true},
    {"cloud.ply", write_ply, FLOAT32},
    {"mesh.ply", write_ply, FLOAT32, .is_mesh = true},
    {"mesh.stl", write_binary_stl, FLOAT32, .is_mesh = true},
    {"cloud.pcd", write_pcd, FLOAT32},
    {"cloud.las", write_las, MILLIMETRES},
    {"cloud.npy", write_npy, FLOAT64},
    {"cloud.bin", write_kitti, FLOAT32},
    {0},
};
