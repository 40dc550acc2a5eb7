/// NumPy's arrays.
#include "tests/datasets/fixture.h"

static const hm_vec3 points[] = {{1, 2, 3}, {4, 5, 6}};

static void put_header(fixture *file, int version, const char *type, bool fortran,
                       const char *shape) {
    char text[500];
    int length =
        snprintf(text, sizeof text, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n", type,
                 fortran ? "True" : "False", shape);
    put_text(file, "\x93NUMPY");
    put_whole(file, version, 2);
    put_whole(file, length, version == 1 ? 2 : 4);
    put_text(file, "%s", text);
}

/// Has 1, 2, 3… along each point's numbers, and 7 more at each next point.
static void assert_matrix_read(hm_scalar type, bool big_endian, bool fortran, int rows, int width) {
    char code[16], shape[40];
    snprintf(code, sizeof code, "'%c%c%d'", big_endian ? '>' : '<', "iuf"[type.kind], type.size);
    snprintf(shape, sizeof shape, "(%d, %d)", rows, width);
    fixture file = {"a"};
    put_header(&file, 1 + rows % 3, code, fortran, shape);
    file.big_endian = big_endian;
    bool by_column = width > 16;
    for (int i = 0; i < rows * width; i++) {
        int row = fortran ? i % rows : i / width, column = fortran ? i / rows : i % width;
        put_number(&file, 1 + (by_column ? 7 * column + row : 7 * row + column), type);
    }
    hm_vec3 expected[17];
    for (int i = 0; i < 17; i++)
        expected[i] = (hm_vec3){7 * i + 1, 7 * i + 2, width == 2 ? 0 : 7 * i + 3};
    assert_reads_as(&file, (hm_body){{expected, (size_t)(by_column ? width : rows)}});
}

TEST(matrices_are_read_in_any_type_order_and_width) {
    static const hm_scalar types[] = {{HM_FLOATING, 4}, {HM_FLOATING, 8}, {HM_SIGNED, 1},
                                      {HM_SIGNED, 4},   {HM_SIGNED, 8},   {HM_UNSIGNED, 2}};
    static const int shapes[][2] = {{5, 2}, {1, 3}, {3, 3}, {4, 6}, {3, 17}};
    for (size_t i = 0; i < HM_COUNT(types); i++)
        for (size_t j = 0; j < HM_COUNT(shapes); j++)
            for (int orders = 0; orders < 4; orders++)
                assert_matrix_read(types[i], orders & 1, orders & 2, shapes[j][0], shapes[j][1]);
}

TEST(half_floats_are_exact) {
    static const int bits[] = {0x3C00, 0xC100, 0x7BFF, 0x7C00, 0, 0,
                               1,      0x0400, 0x3555, 0x7E00, 0, 0};
    fixture file = {"a.npy"};
    put_header(&file, 1, "'<f2'", false, "(1L, 4L, 3L)");
    for (size_t i = 0; i < HM_COUNT(bits); i++)
        put_whole(&file, bits[i], 2);
    assert_reads_as(&file,
                    (hm_body){{(hm_vec3[]){{1, -2.5, 65504}, {0x1p-24, 0x1p-14, 0x1.554p-2}}, 2}});
    assert_truncation_refused(&file);
    assert_survives_damage(&file);
}

TEST(structured_types_are_read_by_name) {
    fixture file = {"a.npy"};
    put_header(&file, 3,
               "[(\"it's\", '<U2'), ('normal', [('x', '<f4')]), ('Z', '>i2'), ('', '|V3'), "
               "(('north', 'y'), '<f8'), ('t', '<M8[ns]', (2, 1)), ('x', '|u1'), ('label', '<i4')]",
               false, "(2,)");
    for (int i = 0; i < 2; i++) {
        file.size += 8 + 4 + 1;
        put_whole(&file, (int64_t)points[i].z, 4);
        put_number(&file, points[i].y, (hm_scalar){HM_FLOATING, 8});
        file.size += 16;
        put_whole(&file, (int64_t)points[i].x, 1);
        put_whole(&file, -i, 4);
    }
    assert_reads_as(&file, (hm_body){{points, 2}, .labels = (int32_t[]){0, -1}});
    assert_truncation_refused(&file);
    assert_survives_damage(&file);
}

TEST(a_field_may_hold_the_whole_point) {
    static const char *const types[] = {
        "[('id', '|u1'), ('xyz', '|u1', (3,))]",
        "[('id', '|u1'), ('position', [('x', '|u1'), ('y', '|u1'), ('z', '|u1')])]",
    };
    for (size_t i = 0; i < HM_COUNT(types); i++) {
        fixture file = {"a.npy"};
        put_header(&file, 1, types[i], false, "(1, 2)");
        put_text(&file, "a\1\2\3b\4\5\6");
        assert_reads_as(&file, (hm_body){{points, 2}});
        assert_survives_damage(&file);
    }
}

TEST(other_arrays_get_their_cause_and_cure) {
    static const char *const cases[][3] = {
        {"'|O'", "(2, 3)", "byte 22: the array holds pickled"},
        {"'<c8'", "(2, 3)", "astype(float)"},
        {"'<f4'", "(12,)", "shape (12,) is not a list of points"},
        {"'<f4'", "(2, 2, 3)", "shape (2, 2, 3) is not"},
        {"'<f4'", "(480, 640)", "shape (480, 640) is not"},
        {"'<f4'", "(3, 3)", "more follows"},
        {"'<f4'", "(9999999999999999, 3)", "cannot fit in 48 bytes"},
        {"'<f4'", "(4294967296, 4294967296)", "does not describe an array"},
        {"[('a', '<f4')]", "(12,)", "no fields x and y"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        fixture file = {"a.npy"};
        put_header(&file, 1, cases[i][0], false, cases[i][1]);
        put_text(&file, "%48s", "");
        assert_fixture_refused(&file, cases[i][2]);
    }
}

TEST(deep_nesting_is_refused) {
    fixture file = {"a.npy"};
    put_text(&file, "\x93NUMPY");
    put_whole(&file, 1, 2);
    put_whole(&file, 60009, 2);
    put_text(&file, "{'descr':");
    for (int i = 0; i < 10000; i++)
        put_text(&file, "[('a',");
    assert_fixture_refused(&file, "byte 116: the header does not describe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_read_in_any_type_order_and_width),
        cmocka_unit_test(half_floats_are_exact),
        cmocka_unit_test(structured_types_are_read_by_name),
        cmocka_unit_test(a_field_may_hold_the_whole_point),
        cmocka_unit_test(other_arrays_get_their_cause_and_cure),
        cmocka_unit_test(deep_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
