/// The formats of scanners: PCD, LAS and KITTI.
#include "tests/datasets/fixture.h"

#include <lzf.h>

static const hm_scalar single = {HM_FLOATING, 4}, wide = {HM_FLOATING, 8};

static const hm_vec3 points[] = {{5e6 + 0.125, -2, 3}, {-4, 5, -6}, {7, 8.5, 9}};
static const int32_t labels[] = {10, 2, 31};
static const hm_body labelled = {{points, 3}, .labels = labels};

/// An organised cloud of 2 × 2, with a hole.
#define PCD_HEADER                                                                                 \
    "# .PCD v0.7\nVERSION 0.7\nFIELDS Label histogram Z _ y X\nSIZE 1 2 2 1 4 8\n"                 \
    "TYPE U U I U F F\nCOUNT 1 2 1 3 1 1\nWIDTH 2\nHEIGHT 2\nVIEWPOINT 9 9 9 1 0 0 0\nPOINTS 4\n"

enum { PCD_FIELDS = 6, PCD_PADDING = 3 };

static void put_pcd_field(fixture *file, int field, int index) {
    static const hm_scalar types[] = {{HM_UNSIGNED, 1}, {HM_UNSIGNED, 4}, {HM_SIGNED, 2},
                                      {HM_UNSIGNED, 3}, {HM_FLOATING, 4}, {HM_FLOATING, 8}};
    hm_vec3 point = index < 3 ? points[index] : (hm_vec3){NAN, NAN, 0};
    double numbers[] = {labels[index % 3], 77, point.z, 88, point.y, point.x};
    put_number(file, numbers[field], types[field]);
}

TEST(text_pcd_has_any_fields) {
    fixture file = {"a.xyz"};
    put_text(&file,
             PCD_HEADER "DATA ascii\n10 1 1 3 0 0 0 -2 5000000.125\n0 1 1 0 0 0 0 nan nan\r\n"
                        "2 1 1 -6 0 0 0 5 -4\n\n31 1 1 9 0 0 0 8.5 7");
    assert_reads_as(&file, labelled);
    assert_survives_damage(&file);

    fixture old = {"a"};
    put_text(&old, "columns z y x\nwidth 1\ndata ASCII\n9 8.5 7\n");
    assert_reads_as(&old, (hm_body){{points + 2, 1}});
}

TEST(binary_pcd_may_begin_with_a_line_feed_and_end_in_padding) {
    for (int returns = 0; returns < 2; returns++) {
        fixture file = {"a.PCD"};
        put_text(&file, PCD_HEADER "DATA binary%s\n", returns ? "\r" : "");
        for (int i = 0; i < 4 * PCD_FIELDS; i++)
            put_pcd_field(&file, i % PCD_FIELDS, i / PCD_FIELDS);
        assert_reads_as(&file, labelled);
        assert_truncation_refused(&file);
        assert_survives_damage(&file);
        file.size += 4096;
        assert_reads_as(&file, labelled);
        put_whole(&file, 1, 1);
        assert_fixture_refused(&file, "more follows the header's 4 points");
    }
}

TEST(compressed_pcd_is_field_after_field_with_or_without_padding) {
    for (int padded = 0; padded < 2; padded++) {
        fixture plain = {"plain"}, file = {"a.pcd"};
        for (int i = 0; i < 4 * PCD_FIELDS; i++)
            if (padded || i / 4 != PCD_PADDING)
                put_pcd_field(&plain, i / 4, i % 4);
        char packed[256];
        unsigned size = lzf_compress(plain.bytes, (unsigned)plain.size, packed, sizeof packed);
        put_text(&file, PCD_HEADER "DATA binary_compressed\n");
        put_whole(&file, size, 4);
        put_whole(&file, (int64_t)plain.size, 4);
        put_bytes(&file, packed, size);
        assert_reads_as(&file, labelled);
        assert_truncation_refused(&file);
        assert_survives_damage(&file);
    }
}

TEST(compressed_pcd_cannot_claim_more_than_lzf_can_hold) {
    fixture file = {"a.pcd"};
    put_text(&file, "FIELDS x y z\nPOINTS 300000000\nDATA binary_compressed\n");
    put_whole(&file, 8, 4);
    put_whole(&file, 3600000000, 4);
    put_whole(&file, 0, 8);
    assert_fixture_refused(&file, "compressed to 8, cannot be");
}

TEST(bad_pcd_gets_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"FIELDS z y x\nPOINTS 1\n1 2 3\n", "a.pcd:3: expected a PCD header's line"},
        {"FIELDS x y z\nSIZE 4 3 4\n", "a.pcd:2: expected a size of 1, 2, 4 or 8, but found '3'"},
        {"FIELDS x y z\nTYPE F F F F\n", "a.pcd:2: expected no more words"},
        {"FIELDS x y z\nDATA ascii\n", "a.pcd:2: the header has no count"},
        {"FIELDS r g b\nPOINTS 1\nDATA ascii\n1 2 3\n", "no x and y"},
        {"FIELDS x y z\nPOINTS 2\nDATA ascii\n1 2 3", "a.pcd:4: the file ends after 1 of"},
        {"FIELDS x y z\nPOINTS 1\nDATA ascii\n1 2 3\n4 5 6\n", "a.pcd:5: more follows"},
        {"FIELDS x y z\nPOINTS 1\nDATA ascii\n1 2 3 4\n", "a.pcd:4: expected no more"},
        {"FIELDS x y z\nPOINTS 9e15\nDATA binary\n1234", "a.pcd: byte 37: the header's 9"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++)
        assert_refused("a.pcd", cases[i][0], cases[i][1]);
}

/// Has bytes before the points and after each, as variable-length records and extra fields make.
static void put_las(fixture *file, int version, int format) {
    static const int sizes[] = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    static const double scales[] = {0.125, 0.5, -3}, offsets[] = {5e6, -1000, 300};
    static const int header_sizes[] = {227, 227, 227, 235, 375, 393};
    int start = header_sizes[version] + 54, size = sizes[format] + 3;
    put_text(file, "LASF");
    file->size = 24;
    put_whole(file, 1, 1);
    put_whole(file, version, 1);
    file->size = 96;
    put_whole(file, start, 8);
    put_whole(file, format, 1);
    put_whole(file, size, 2);
    put_whole(file, format < 6 ? 3 : 0, 4);
    file->size = 131;
    for (int i = 0; i < 6; i++)
        put_number(file, i < 3 ? scales[i] : offsets[i - 3], wide);
    file->size = 247;
    put_whole(file, version >= 4 ? 3 : 0, 8);
    file->size = (size_t)start;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++)
            put_whole(file, (int64_t)((hm_coordinate(points[i], k) - offsets[k]) / scales[k]), 4);
        put_whole(file, -1, format < 6 ? 3 : 4);
        put_whole(file, labels[i] | (format < 6 && version > 0 ? 0xE0 : 0), 1);
        file->size = (size_t)start + (size_t)size * (size_t)(i + 1);
    }
}

TEST(las_is_read_in_every_version_and_point_format) {
    static const int last_formats[] = {1, 1, 3, 5, 10, 10};
    for (int version = 0; version <= 5; version++) {
        for (int format = 0; format <= last_formats[version]; format++) {
            fixture file = {"a.laz"};
            put_las(&file, version, format);
            assert_reads_as(&file, labelled);
            if (format == last_formats[version]) {
                assert_truncation_refused(&file);
                assert_survives_damage(&file);
            }
        }
    }
}

TEST(only_what_a_las_header_declares_may_follow_the_points) {
    fixture file = {"a.las"};
    put_las(&file, 4, 6);
    size_t end = file.size;
    put_text(&file, "%60s", "an extended variable-length record");
    assert_fixture_refused(&file, "more follows the header's 3 points");
    file.size = 235;
    put_whole(&file, (int64_t)end, 8);
    file.size = end + 60;
    assert_reads_as(&file, labelled);
}

TEST(bad_las_gets_its_place_and_cause) {
    static const struct {
        size_t at;
        unsigned char byte;
        const char *part;
    } cases[] = {
        {104, 0x86, "a LAZ cloud, which hullmark does not read; convert it with `laszip"},
        {104, 11, "byte 104: LAS has no point format 11"},
        {105, 29, "no point format 6 of 29 bytes"},
        {24, 2, "byte 24: LAS 2.4"},
        {97, 0, "byte 96: the points cannot begin"},
        {254, 0x7F, "cannot fit in 99 bytes"},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        fixture file = {"a.las"};
        put_las(&file, 4, 6);
        file.bytes[cases[i].at] = (char)cases[i].byte;
        assert_fixture_refused(&file, cases[i].part);
    }
}

/// Long enough for several of the reader's blocks, and a whole number of rows of 3, 4 or 5.
enum { SCAN_POINTS = 660 };

static hm_body put_scan(fixture *file, int width) {
    static hm_vec3 scan[SCAN_POINTS];
    for (int i = 0; i < SCAN_POINTS; i++) {
        scan[i] = (hm_vec3){i - 300.5, 100 - i, -i / 256.0};
        for (int k = 0; k < width; k++)
            put_number(file, k < 3 ? hm_coordinate(scan[i], k) : i % 4 / 4.0, single);
    }
    return (hm_body){{scan, SCAN_POINTS}};
}

TEST(scans_have_four_or_five_floats_a_point) {
    for (int width = 3; width <= 6; width++) {
        fixture file = {"000001.BIN"};
        hm_body scan = put_scan(&file, width);
        if (width == 4 || width == 5)
            assert_reads_as(&file, scan);
        else
            assert_fixture_refused(&file, "not a KITTI scan");
    }
    fixture file = {"a.pcd.bin"};
    assert_reads_as(&file, put_scan(&file, 5));
    file.size = 200;
    assert_survives_damage(&file);
    file.size = 199;
    assert_fixture_refused(&file, "truncated");
}

TEST(a_scan_may_begin_like_another_file) {
    static const char *const marks[] = {"<<<\x41", "\xFF\xFE\x01\x41", "\x1F\x8B\x08\x41"};
    for (size_t i = 0; i < HM_COUNT(marks); i++) {
        fixture file = {"a.bin"};
        put_bytes(&file, marks[i], 4);
        file.size = 16;
        assert_reads_as(&file, (hm_body){{&(hm_vec3){hm_load_scalar(marks[i], single, false)}, 1}});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_pcd_has_any_fields),
        cmocka_unit_test(binary_pcd_may_begin_with_a_line_feed_and_end_in_padding),
        cmocka_unit_test(compressed_pcd_is_field_after_field_with_or_without_padding),
        cmocka_unit_test(compressed_pcd_cannot_claim_more_than_lzf_can_hold),
        cmocka_unit_test(bad_pcd_gets_its_place_and_cause),
        cmocka_unit_test(las_is_read_in_every_version_and_point_format),
        cmocka_unit_test(only_what_a_las_header_declares_may_follow_the_points),
        cmocka_unit_test(bad_las_gets_its_place_and_cause),
        cmocka_unit_test(scans_have_four_or_five_floats_a_point),
        cmocka_unit_test(a_scan_may_begin_like_another_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
