/// What a robot's bodies carry that no command shows.
#include "datasets/scenes/robot.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

#include <string.h>

TEST(a_link_remembers_its_own_frame) {
    static const char text[] =
        "<robot><link name='base'/><link name='arm'/>"
        "<link name='hand'><collision><geometry><box size='2 4 6'/></geometry></collision></link>"
        "<joint><parent link='arm'/><child link='hand'/><origin xyz='1 2 3' rpy='.3 .5 "
        ".7'/></joint>"
        "<joint><parent link='base'/><child link='arm'/><origin xyz='4 5 6' rpy='1 -2 3'/></joint>"
        "</robot>";
    hm_file file = {"a.urdf", text, strlen(text)};
    hm_dataset dataset = {0};
    hm_error error;
    assert_int_equal(hm_robot_read(&file, NULL, HM_COLLISION, &dataset, &error), HM_OK);
    const hm_model *hand = dataset.models;
    assert_string_equal(hand->link, "hand");
    assert_int_equal(hand->point_count, 8);
    hm_pose to_link = hm_pose_inverse(&hand->link_frame);
    for (size_t i = 0; i < hand->point_count; i++) {
        hm_vec3 corner = hm_abs(hm_pose_apply(&to_link, hand->points[i]));
        assert_that(hm_length(hm_sub(corner, hm_vec3_of(1, 2, 3))) < 1e-13, "corner %zu", i);
    }
    hm_dataset_free(&dataset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_remembers_its_own_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
