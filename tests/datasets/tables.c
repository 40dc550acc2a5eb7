/// Delimited text, as people and spreadsheets save it.
#include "tests/datasets/support.h"

static void assert_points(const char *text, hm_points expected) {
    hm_model model = read_text("cloud.xyz", text);
    assert_that(model.point_count == expected.count &&
                    memcmp(model.points, expected.data, expected.count * sizeof(hm_vec3)) == 0,
                "misread:\n%s", text);
    hm_model_free(&model);
}

TEST(every_dialect_gives_the_same_points) {
    static const hm_vec3 points[] = {{1.5, -2, 3.25}, {40, 5.5, 6}};
    static const char *const texts[] = {
        "1.5 -2 3.25\n40 5.5 6",
        "  1.5   -2\t3.25  \r\n\r\n 40 5.5 6\r\n\x1A",
        "1.5\t-2\t3.25\r40 5.5\t6\r",
        "1.5\t\t-2\t\t3.25\n40\t\t5.5\t\t6\n",
        "\uFEFF1.5,-2,3.25\n40,5.5,6\n",
        "1.5, -2, 3.25,\n,,,\n40 , 5.5 , 6,\n",
        "1.5|-2|3.25\n40|5.5|6\n",
        "1,5;-2;3,25\n40;5,5;6\n",
        "1,5 -2 3,25\n40 5,5 6\n",
        "1,5\t-2\t3,25\n40\t5,5\t6\n",
        "\"x\",\"y\",\"z\"\n\"1,5\",\"-2\",\"3,25\"\n\"40\",\"5,5\",\"6\"\n",
        "# 7 8 9\n% note\n1.5 -2 3.25 # first\n// 1 2 3\n40 5.5 6\n",
        "1.5,-2,3.25 # first\n40,5.5,6\n",
        "1.5 -2 3.25 255 0 0\n40 5.5 6 0 255 0\n",
        "Survey of site 12, May 2024, by laser\n\nZ;id;X;Y\nm;;m;m\n3.25;1;1.5;-2\n6;2;40;5.5\n",
        "//X,Y,Z,Intensity\n2\n1.5,-2,3.25,9\n40,5.5,6,9\n",
        "# z y x\n3.25 -2 1.5\n6 5.5 40\n",
        "#,x,y,z\n7,1.5,-2,3.25\n9,40,5.5,6\n",
        "Y (m) X (m) Z (m)\n-2 1.5 3.25\n5.5 40 6\n",
        "Northing,Easting,Elevation\n-2,1.5,3.25\n5.5,40,6\n",
        "normal_x,pos_x,pos_y,pos_z\n0,1.5,-2,3.25\n0,40,5.5,6\n",
        ",a,b,c\n0,1.5,-2,3.25\n1,40,5.5,6\n",
        ",1.5,-2,3.25\n,40,5.5,6\n",
        "Point 1\t1.5\t-2\t3.25\nPoint 2\t40\t5.5\t6\n",
        "name,x,y,z\n\"a, \"\"b\"\"\",1.5,-2,3.25\nc,40,5.5,6\n",
        "2\nwater\nO 1.5 -2 3.25\nH 40 5.5 6\n",
        "2\nLattice=\"5 0 0 0 5 0 0 0 5\" pbc=T\nO 1.5 -2 3.25\nH 40 5.5 6\n",
        "1\n1.5 -2 3.25\n1\n40 5.5 6\n",
        "15e\u22121 \u22122 3.25\n40 5.5 6\n",
        "1,5;\u20132;3,25\n40;5,5;6\n",
        "id,note,x,y,z\n1,\"two\nlines\",1.5,-2,3.25\n2,\"a\r\n\r\n7,8,9\",40,5.5,6\n",
        "\"z\n(m)\",\"y\n(m)\",\"x\n(m)\"\n3.25,-2,1.5\n6,5.5,40\n",
        "1.5,-2,3.25,\"\n40,5.5,6,\"\n",
        "1.5,-2,3.25,a\n# b,\"c\n40,5.5,6,d\"\n",
        "x\ty\tz\tnote\n1.5\t-2\t3.25\t73 m, 92 m, 12\n40\t5.5\t6\tb\n",
        "1.5,-2,3.25,seen 1 2 3 4 times\n40,5.5,6,b\n",
        ",0,1,2\n0,1.5,-2,3.25\n1,40,5.5,6\n",
        "id,x,y,z\n,1.5,-2,3.25\n2,40,5.5,6\n",
        "PointID,E,N,U\n1001,1.5,-2,3.25\n1007,40,5.5,6\n",
        "time,lon,lat,alt\n.1,1.5,-2,3.25\n.2,40,5.5,6\n",
        "power,pointX1,pointY1,pointZ1\n9,1.5,-2,3.25\n9,40,5.5,6\n",
        "a,b,c,nx,ny,nz\n1.5,-2,3.25,0,0,1\n40,5.5,6,0,0,1\n",
        "a b c tip.position.x tip.position.y tip.position.z\n7 8 9 1.5 -2 3.25\n7 8 9 40 5.5 6\n",
        "# timestamp tx ty tz\n.1 1.5 -2 3.25\n.2 40 5.5 6\n",
    };
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        assert_points(texts[i], (hm_points){points, 2});
}

TEST(thousands_may_be_marked_where_that_is_not_ambiguous) {
    static const hm_vec3 points[] = {{1234.5, -5678901.25, 3}, {40, 2000000, 6.5}};
    static const char *const texts[] = {
        "\"1,234.5\",\"-5,678,901.25\",3\n40,\"2,000,000\",6.5\n",
        "1,234.5\t-5,678,901.25\t3\n40\t2,000,000\t6.5\n",
        "1.234,5;-5.678.901,25;3\n40;2.000.000;6,5\n",
        "1 234,5;-5 678 901,25;3\n40;2 000 000;6,5\n",
        "1\u00A0234,5\t\u22125\u202F678\u202F901,25\t3\n40\t2\240000\240000\t6,5\n",
        "1'234.5;-5'678'901.25;3\n40;2\u2019000\u2019000;6.5\n",
    };
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        assert_points(texts[i], (hm_points){points, 2});
    assert_points("1,234;\u22125,678;3", (hm_points){&(hm_vec3){1.234, -5.678, 3}, 1});
}

static hm_status read_columns(const char *text, const char *columns, hm_model *model,
                              hm_error *error) {
    return hm_file_read(&(hm_file){"a.csv", text, strlen(text), .columns = columns}, model, error);
}

TEST(chosen_columns_are_found_past_titles_and_units) {
    static const char *const cases[][2] = {
        {"A survey,,\nup,lat,lon\nm,deg,deg\n3,2,1\n", "lon,lat,up"},
        {"a,b,c,2020\n1,2,3,4\n", "1,2,3"},
        {",0,1,2\n0,1,2,3\n", "2,3,4"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        hm_model model;
        hm_error error;
        assert_ok(read_columns(cases[i][0], cases[i][1], &model, &error));
        assert_same_body(hm_model_body(&model), (hm_body){{&(hm_vec3){1, 2, 3}, 1}});
        hm_model_free(&model);
    }
}

TEST(a_damaged_first_row_is_never_lost_as_a_title) {
    static const char *const choices[] = {NULL, "1,2,3", "a,b,c"};
    for (size_t i = 0; i < HM_COUNT(choices); i++) {
        hm_model model;
        hm_error error;
        assert_int_equal(read_columns("a,b,c\nn/a,2,3\n4,5,6\n", choices[i], &model, &error),
                         HM_INVALID);
        assert_contains(error.message, "a.csv:2: x is 'n/a'");
    }
}

TEST(two_columns_lie_in_the_plane) {
    static const hm_vec3 points[] = {{1.5, 2.5, 0}, {3, 4, 0}};
    static const char *const texts[] = {"1.5 2.5\n3 4\n", "1,5;2,5\n3;4\n", "1.5,2.5,\n3,4,\n",
                                        "x,y,label\n1.5,2.5,7\n3,4,8\n"};
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        assert_points(texts[i], (hm_points){points, 2});
}

TEST(utf16_is_read_in_both_byte_orders) {
    static const char little[] = "\xFF\xFE\x12\x22" // U+2212, the minus sign.
                                 "1\0 \0"
                                 "2\0 \0"
                                 "3\0";
    static const char big[] = "\xFE\xFF\x22\x12\0"
                              "1\0 \0"
                              "2\0 \0"
                              "3";
    for (int i = 0; i < 2; i++) {
        hm_model model;
        hm_error error;
        assert_ok(read_bytes("cloud.txt", i ? big : little, sizeof big - 1, &model, &error));
        assert_true(model.point_count == 1 && hm_equal(model.points[0], hm_vec3_of(-1, 2, 3)));
        hm_model_free(&model);
    }
}

TEST(labels_and_values_stay_with_their_points) {
    hm_model model = read_text("a.csv", "Value,x,y,z,Class\n.5,nan,0,0,1\n.25,1,2,3,-7\n");
    assert_int_equal(model.dropped, 1);
    assert_same_body(
        hm_model_body(&model),
        (hm_body){{&(hm_vec3){1, 2, 3}, 1}, .labels = &(int32_t){-7}, .values = &(double){0.25}});
    hm_model_free(&model);
}

TEST(what_might_be_misread_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {"1 2 3\r\n4 5 6\r\n7 8", "a.xyz:3: this row has 2 columns"},
        {"1 2\r3 4 5\r", "a.xyz:2: this row has 3 columns"},
        {"1,2,3\n4,5,6,5\n", "a.xyz:2: this row has 4 columns"},
        {"1,2,3\n4,,6\n", "a.xyz:2: the row has no y"},
        {"1\t2\t3\t9\n4\t\t6\t9\n", "a.xyz:2: the row has no y"},
        {"1 2 3\n4 5 6mm\n", "a.xyz:2: z is '6mm'"},
        {"1 2 abc\n4 5 6\n", "a.xyz:1: z is 'abc'"},
        {"l.5 2 3\n4 5 6\n7 8 9\n", "a.xyz:1: x is 'l.5'"},
        {"1.5\n4 5 6\n7 8 9\n", "a.xyz:1: this is neither"},
        {"1,2,3\n#N/A,5,6\n", "a.xyz:2: x is '#N/A'"},
        {"1.5;2;3\n1,234;5;6\n", "a.xyz:2: the numbers mix"},
        {"3\n1 2 3\n4 5 6\n", "states 3 points, but holds 2"},
        {"x y z\n0 1 2 3\n", "a.xyz:1: the header names 3 columns"},
        {"\"1,234\",5,6\n7,\"-12,000\",9\n", "may mark thousands or decimals"},
        {"1;2;3\n1,23,456.5;5;6\n", "a.xyz:2: x is '1,23,456.5'"},
        {"1.234,5;2;3\n1.234;5;6\n", "a.xyz:2: the numbers mix"},
        {"0,1,2\n.5,.25,1.0\n", "a.xyz:1: this may be a point or the columns' numbers"},
        {"a 101 .5 2 3\nb 102 .5 1 3\nc 107 .1 2 3\nd 110 .5 2 1\n", "--columns 3,4,5 if"},
        {"1,5, -2,25, 3,5\n", "a.xyz:1: commas seem to mark both"},
        {"ncols 3\nnrows 2\ncellsize 1\n1 2 3\n4 5 6\n", "an ESRI grid"},
        {"id,x,y\n1,2,3\nTotal,2,3\n", "a.xyz:3: 'Total' looks like a summary"},
        {"1 .5 2 3\n2 .5 1 3\n3 .1 2 3\n4 .5 2 1\n", "may be an index or x"},
        {"x y z\n", "no rows"},
        {"nan 0 0\n0 inf 0\n", "no finite points"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++)
        assert_refused("a.xyz", cases[i][0], cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_points),
        cmocka_unit_test(thousands_may_be_marked_where_that_is_not_ambiguous),
        cmocka_unit_test(chosen_columns_are_found_past_titles_and_units),
        cmocka_unit_test(a_damaged_first_row_is_never_lost_as_a_title),
        cmocka_unit_test(two_columns_lie_in_the_plane),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(labels_and_values_stay_with_their_points),
        cmocka_unit_test(what_might_be_misread_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
