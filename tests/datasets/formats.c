/// The mesh formats.
#include "common/random.h"
#include "common/text.h"
#include "datasets/generators/tube.h"
#include "tests/datasets/support.h"

static const hm_vec3 square_points[] = {{0, 0, 0}, {2, 0, 0}, {2, 1, -3}, {0, 1, -3}};
static const hm_triangle square_triangles[] = {{{0, 1, 2}}, {{0, 2, 3}}};
static const hm_body square = {{square_points, 4}, square_triangles, 2};

#define POINTS "0 0 0\n2 0 0\n2 1 -3\n0 1 -3\n"
#define VERTICES "v 0 0 0\nv 2 0 0\nv 2 1 -3\nv 0 1 -3\n"
#define PLY_VERTICES "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY "ply\nformat ascii 1.0\n" PLY_VERTICES PLY_FACE "end_header\n"
#define FACET(corners) "facet normal 0 0 0\nouter loop\n" corners "\nendloop\nendfacet\n"
#define FIRST_FACET FACET("vertex 0 0 0\nvertex 2 0 0\nvertex 2 1 -3")
#define SECOND_FACET FACET("VERTEX -0 0 0 VERTEX 2e0 1 -3 VERTEX 0 1 -3")

static const char *const squares[] = {
    VERTICES "f 1 2 3 4",
    "mtllib missing.mtl\no a\n" VERTICES
    "vt 0 0\nvn 0 0 1\nf -4/1/1 -3//1 -2/1\ng b\nf 1 3 4 # c\n",
    "g folder\\\nv 0 0 0 1 0 0\r\nv 2 \\\r\n 0 0\r\nf 1 2\\\r\n3 4\r\nv 2,0 1 -3\r\nv 0 1 -3 1\r\n",
    "OFF\n4 1 0\n" POINTS "4 0 1 2 3\n",
    "# note\nOFF4 2 5\n\n" POINTS "# faces\n3 0 1 2 255 0 0\n3 0 2 3\n",
    "COFF\r4 1\r0 0 0 1 1 1 1\r2 0 0 1 1 1 1\r2 1 -3 1 1 1 1\r0 1 -3 1 1 1 1\r4 0 1 2 3",
    "4OFF\n4 1 0\n0 0 0 1\n4 0 0 2\n1 .5 -1.5 .5\n0 1 -3 1\n4 0 1 2 3\n",
    PLY POINTS "4 0 1 2 3\n",
    "ply\r\nformat ascii 1.0\r\ncomment end_header\r\n" PLY_FACE
    "element vertex 4\nproperty int z\nproperty list int float w\nproperty int y\nproperty int x\n"
    "element edge 1\nproperty int x\nend_header\n"
    "4 0 1 2 3\n0 0 0 0\n0 2 9 9 0 2\n-3 0 1 2\n-3 1 9 1 0\n7\n",
    "ply\nformat ascii 1.0\n" PLY_VERTICES "element tristrips 1\n"
    "property list int int vertex_indices\nend_header\n" POINTS "8 0 1 2 -1 2 2 0 3\n",
    "solid a b\n" FIRST_FACET "endsolid a b\nSOLID\n" SECOND_FACET "ENDSOLID",
};

TEST(content_tells_the_format_whatever_the_name) {
    static const char *const names[] = {"square", "square.STL", "square.xyz"};
    for (size_t i = 0; i < HM_COUNT(squares); i++) {
        for (size_t j = 0; j < HM_COUNT(names); j++) {
            hm_model model = read_text(names[j], squares[i]);
            assert_same_body(hm_model_body(&model), square);
            hm_model_free(&model);
        }
    }
}

TEST(off_without_its_keyword_is_told_by_extension) {
    hm_model model = read_text("square.OFF", "4 1 0\n" POINTS "4 0 1 2 3\n");
    assert_same_body(hm_model_body(&model), square);
    hm_model_free(&model);
}

static char *put(char *at, uint64_t bits, int size, bool big_endian) {
    for (int i = 0; i < size; i++)
        *at++ = (char)(bits >> 8 * (big_endian ? size - 1 - i : i));
    return at;
}

static char *put_float(char *at, double number, bool big_endian) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)number}, sizeof bits);
    return put(at, bits, 4, big_endian);
}

/// Reads the square, and checks that every shorter copy is refused.
static void assert_square_and_nothing_less(const char *name, const char *bytes, size_t size) {
    hm_model model;
    hm_error error;
    assert_that(read_bytes(name, bytes, size, &model, &error) == HM_OK, "%s", error.message);
    assert_same_body(hm_model_body(&model), square);
    hm_model_free(&model);
    while (size-- > 0) {
        assert_int_equal(read_bytes(name, bytes, size, &model, &error), HM_INVALID);
        assert_contains(error.message, name);
    }
}

TEST(binary_ply_is_read_in_any_type_and_byte_order) {
    for (int big = 0; big < 2; big++) {
        char bytes[512];
        // The data begins with a line feed, which is not the header's.
        char *at = bytes + sprintf(bytes,
                                   "ply\nformat binary_%s_endian 1.0\nelement vertex 4\n"
                                   "property uchar red\nproperty short z\nproperty float x\n"
                                   "property uint y\nelement face 1\n"
                                   "property list ushort char vertex_index\nend_header\n",
                                   big ? "big" : "little");
        for (const hm_vec3 *point = square_points; point < square_points + 4; point++) {
            at = put(put(at, '\n', 1, big), (uint64_t)(int64_t)point->z, 2, big);
            at = put(put_float(at, point->x, big), (uint64_t)point->y, 4, big);
        }
        at = mempcpy(put(at, 4, 2, big), "\0\1\2\3", 4);
        assert_square_and_nothing_less("a.ply", bytes, (size_t)(at - bytes));
    }
}

TEST(binary_ply_faces_may_have_other_properties) {
    for (int variant = 0; variant < 4; variant++) {
        bool big = variant % 2, textured = variant / 2;
        char bytes[512];
        char *at = bytes + sprintf(bytes,
                                   "ply\nformat binary_%s_endian 1.0\n" PLY_VERTICES
                                   "element face 1\nproperty short flags\n"
                                   "property list uchar int vertex_indices\n"
                                   "property %s\nend_header\n",
                                   big ? "big" : "little",
                                   textured ? "list uchar uchar texcoord" : "int colour");
        for (int i = 0; i < 12; i++)
            at = put_float(at, hm_coordinate(square_points[i / 3], i % 3), big);
        at = put(put(at, 3, 2, big), 4, 1, big);
        for (uint64_t corner = 0; corner < 4; corner++)
            at = put(at, corner, 4, big);
        size_t size = (size_t)((char *)mempcpy(at, "\3\3\3\3", 4) - bytes);
        assert_square_and_nothing_less("a.ply", bytes, size);

        hm_model model;
        hm_error error;
        put(at - 4, 4, 4, big);
        assert_int_equal(read_bytes("a.ply", bytes, size, &model, &error), HM_INVALID);
        assert_contains(error.message, "a face names vertex 4");
    }
}

TEST(binary_stl_may_begin_with_solid) {
    char bytes[84 + 2 * 50] = "solid binary\nfacet", *at = put(bytes + 80, 2, 4, false);
    for (int i = 0; i < 2; i++, at += 2) {
        at += 12;
        for (int k = 0; k < 9; k++)
            at = put_float(
                at, hm_coordinate(square_points[square_triangles[i].corner[k / 3]], k % 3), false);
    }
    assert_square_and_nothing_less("a.stl", bytes, sizeof bytes);
}

TEST(vertices_stay_as_listed_but_for_the_non_finite) {
    hm_model model = read_text("a.obj", "v 0 0 0\nv nan 0 0\nv 0 0 0\nv 1 0 0\nv 0 1e999 0\n"
                                        "v 0 1 0\nf 1 2 4\nf 3 4 6\nf 4 5 6 1\n");
    assert_int_equal(model.dropped, 2);
    assert_same_body(hm_model_body(&model),
                     (hm_body){{(hm_vec3[]){{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 4},
                               (hm_triangle[]){{{1, 2, 3}}, {{2, 3, 0}}},
                               2});
    hm_model_free(&model);
}

static void assert_covers(const char *obj, hm_vec3 normal, double area) {
    hm_model model = read_text("a.obj", obj);
    double covered = 0;
    for (size_t i = 0; i < model.triangle_count; i++) {
        assert_true(hm_dot(area_vector(&model, i), normal) >= -1e-12);
        covered += hm_length(area_vector(&model, i)) / 2;
    }
    assert_near(covered, area, 1e-12);
    hm_model_free(&model);
}

TEST(concave_polygons_are_covered_exactly_once) {
    gsl_rng *random = hm_random_create(1, "stars");
    for (int count = 4; count < 200; count++) {
        hm_vec3 rotation[3], corners[200];
        hm_random_rotation(random, rotation);
        for (int i = 0; i < count; i++)
            corners[i] = hm_circle_point(hm_random_between(random, 0.05, 1), (double)i / count, 0);
        char *obj = NULL;
        double area = 0;
        for (int i = 0; i < count; i++) {
            hm_vec3 point = hm_unrotate(rotation, corners[i]);
            hm_append_text(&obj, "v %.17g %.17g %.17g\n", point.x, point.y, point.z);
            area += hm_cross(corners[i], corners[(i + 1) % count]).z / 2;
        }
        for (int i = 0; i < count; i++)
            hm_append_text(&obj, i ? " %d" : "f %d", i + 1);
        assert_covers(obj, rotation[2], area);
        free(obj);
    }
    gsl_rng_free(random);
}

TEST(a_bridged_hole_stays_open) {
    assert_covers("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                  "f 1 2 3 4 1 5 6 7 8 5\n",
                  hm_vec3_of(0, 0, 1), 8);
}

TEST(bad_files_get_their_place_and_cause) {
    static const char *const cases[][3] = {
        {"a.obj", "", "a.obj: the file is empty"},
        {"a.obj", VERTICES "v 1 2", "a.obj:5: expected a coordinate, but the file ends"},
        {"a.obj", VERTICES "f 1 2 5\nf 1 2 3\n", "a.obj:5: a face names vertex 5"},
        {"a.obj", VERTICES "f 1 2 4294967297\n", "a.obj:5: a face names vertex 4294967297"},
        {"a.obj", VERTICES "f 0 1 2\n", "a.obj:5: there is no vertex 0"},
        {"a.obj", VERTICES "f -5 1 2\n", "a.obj:5: there is no vertex -5"},
        {"a.obj", VERTICES "f 1 2 3.5\n", "found '3.5'"},
        {"a.obj", VERTICES "f 1 2", "a.obj:5: expected a face of three"},
        {"a.obj", VERTICES "v1 2 3\n", "a.obj:5: expected an OBJ statement"},
        {"a.obj", "Dear reader,\nthis is prose.\n", "a.obj: holds no points"},
        {"a.off", "OFF\n999999999999 0 0\n" POINTS, "a.off:2: 999999999999 vertices"},
        {"a.off", "OFF\n4 1 0\n" POINTS "3 0 1 4\n", "a.off:7: a face names vertex 4"},
        {"a.off", "OFF\n4 2 0\n" POINTS "3 0 1 2\n", "truncated"},
        {"a.off", "OFF\n3 0 0\n" POINTS, "a.off:6: more follows"},
        {"a.ply", PLY POINTS "4 0 1 2", "a.ply:14: expected a number, but the file ends"},
        {"a.ply", PLY POINTS "3 0 1 -1", "a.ply:14: a face names vertex -1"},
        {"a.ply", PLY POINTS "3 0 1 2\n3 0 2 3\n", "a.ply:15: more follows"},
        {"a.ply", PLY "0 0 0 0\n" POINTS, "a.ply:10: expected no more"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty real x\n", "found 'real'"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 9e15\nproperty int x\nend_header\n1\n",
         "cannot fit"},
        {"a.stl", "solid\n" FIRST_FACET, "truncated"},
        {"a.stl", "version https://git-lfs.example/spec/v1\n", "git lfs pull"},
        {"a.xyz", "\x89PNG\r\n", "a PNG picture"},
        {"a.ptx", "1 2 3\n", "a PTX scan"},
        {"a.usdz", "PK\x03\x04", "a USD scene"},
        {"a.xlsx", "PK\x03\x04", "save its table as CSV"},
        {"a.h5", "\x89HDX", "a damaged HDF5 file"},
        {"a.doc", "Dear reader,\nthis is prose.\n", "not in a format"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(damage_never_gives_an_invalid_body) {
    static const char *const names[] = {"a.obj", "a.off", "a.ply", "a.stl", "a.csv"};
    static const char strays[] = "0123456789-.,;\"\\/#e \t\r\n\0\xFF";
    gsl_rng *random = hm_random_create(1, "damage");
    for (size_t trial = 0; trial < 30000; trial++) {
        size_t pick = trial % (HM_COUNT(squares) + 1);
        char *text = hm_copy_text(pick ? squares[pick - 1] : "#x,y,z\n2\n\"1,5\",2,3\n4,5,6\n");
        size_t size = strlen(text);
        for (int i = 0; i < 2; i++) {
            size_t at = gsl_rng_uniform_int(random, size);
            text[at] = strays[gsl_rng_uniform_int(random, sizeof strays)];
        }
        size -= gsl_rng_uniform_int(random, 2) ? gsl_rng_uniform_int(random, size) : 0;
        hm_model model = {0};
        hm_error error;
        const char *name = names[trial % HM_COUNT(names)];
        if (read_bytes(name, text, size, &model, &error) != HM_OK)
            assert_contains(error.message, name);
        for (size_t i = 0; i < model.point_count; i++)
            assert_true(hm_finite(model.points[i]));
        for (size_t i = 0; i < 3 * model.triangle_count; i++)
            assert_true(model.triangles[i / 3].corner[i % 3] < model.point_count);
        hm_model_free(&model);
        free(text);
    }
    gsl_rng_free(random);
}

TEST(what_is_written_reads_back_exactly) {
    static const char *const names[] = {"a.ply", "a.obj", "a.xyz"};
    hm_model torus = generate("torus:n=200");
    torus.labels = hm_allocate(torus.point_count, sizeof *torus.labels);
    torus.values = hm_allocate(torus.point_count, sizeof *torus.values);
    for (int i = 0; i < 200; i++) {
        torus.labels[i] = INT32_MIN + i;
        torus.values[i] = 1.0 / (i + 1);
        torus.points[i].z = ldexp(torus.points[i].z, 10 * (i - 104));
    }
    for (size_t i = 0; i < HM_COUNT(names); i++) {
        const hm_file_format *format = hm_file_format_named(names[i]);
        hm_body body = hm_model_body(&torus);
        char *bytes;
        size_t size;
        FILE *stream = open_memstream(&bytes, &size);
        format->write(&body, stream);
        fclose(stream);
        if (!format->holds_triangles)
            body.triangles = NULL, body.triangle_count = 0;
        if (!format->holds_labels_and_values)
            body.labels = NULL, body.values = NULL;
        hm_model copy;
        hm_error error;
        assert_ok(read_bytes(names[i], bytes, size, &copy, &error));
        assert_same_body(hm_model_body(&copy), body);
        hm_model_free(&copy);
        free(bytes);
    }
    hm_model_free(&torus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_tells_the_format_whatever_the_name),
        cmocka_unit_test(off_without_its_keyword_is_told_by_extension),
        cmocka_unit_test(binary_ply_is_read_in_any_type_and_byte_order),
        cmocka_unit_test(binary_ply_faces_may_have_other_properties),
        cmocka_unit_test(binary_stl_may_begin_with_solid),
        cmocka_unit_test(vertices_stay_as_listed_but_for_the_non_finite),
        cmocka_unit_test(concave_polygons_are_covered_exactly_once),
        cmocka_unit_test(a_bridged_hole_stays_open),
        cmocka_unit_test(bad_files_get_their_place_and_cause),
        cmocka_unit_test(damage_never_gives_an_invalid_body),
        cmocka_unit_test(what_is_written_reads_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
