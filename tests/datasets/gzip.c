/// Gzipped files.
#include "tests/datasets/fixture.h"

#define ZLIB_CONST
#include <zlib.h>

static const hm_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 1, -3}};

static void put_member(fixture *file, const void *bytes, size_t size) {
    z_stream stream = {
        .next_in = bytes,
        .avail_in = (uInt)size,
        .next_out = (Bytef *)file->bytes + file->size,
        .avail_out = (uInt)(sizeof file->bytes - file->size),
    };
    assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, MAX_WBITS + 16, 8, Z_RLE), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    file->size += stream.total_out;
    deflateEnd(&stream);
}

static void put_packed_text(fixture *file, const char *text) {
    put_member(file, text, strlen(text));
}

TEST(the_inner_extension_counts) {
    fixture file = {"a.OFF.Gz"};
    put_packed_text(&file, "3 1 0\n0 0 0\n2 0 0\n2 1 -3\n3 0 1 2\n");
    assert_reads_as(&file, (hm_body){{points, 3}, &(hm_triangle){{0, 1, 2}}, 1});
    assert_truncation_refused(&file);
    assert_survives_damage(&file);
    file.name = "a.ptx.gz";
    assert_fixture_refused(&file, "a.ptx.gz: this is a PTX scan");
}

TEST(members_are_joined_and_padding_is_ignored) {
    fixture file = {"a"};
    put_packed_text(&file, "v 0 0 0\nv 2 0 0\nv 2 ");
    put_packed_text(&file, "");
    put_packed_text(&file, "1 -3\n");
    assert_reads_as(&file, (hm_body){{points, 3}});
    file.size += 512;
    assert_reads_as(&file, (hm_body){{points, 3}});
}

TEST(a_wrong_checksum_is_refused) {
    fixture file = {"a.gz"};
    put_packed_text(&file, "1 2 3\n");
    file.bytes[file.size - 5] ^= 1;
    assert_fixture_refused(&file, "the gzip data is damaged");
}

TEST(only_one_layer_is_unpacked) {
    fixture inner = {"a.gz"}, file = {"a.gz.gz"};
    put_packed_text(&inner, "1 2 3\n");
    put_member(&file, inner.bytes, inner.size);
    assert_fixture_refused(&file, "gzipped twice");
}

TEST(expansion_is_limited) {
    static const char zeros[2 << 20];
    fixture member = {"zeros"};
    put_member(&member, zeros, sizeof zeros);
    char *bomb = hm_allocate(50, member.size);
    for (size_t i = 0; i < 50; i++)
        memcpy(bomb + i * member.size, member.bytes, member.size);
    hm_model model;
    hm_error error;
    assert_int_equal(read_bytes("a.gz", bomb, 50 * member.size, &model, &error), HM_INVALID);
    assert_contains(error.message, "a.gz: expands past");
    free(bomb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inner_extension_counts),
        cmocka_unit_test(members_are_joined_and_padding_is_ignored),
        cmocka_unit_test(a_wrong_checksum_is_refused),
        cmocka_unit_test(only_one_layer_is_unpacked),
        cmocka_unit_test(expansion_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
