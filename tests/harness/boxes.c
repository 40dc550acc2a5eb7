/// The generated scenes of boxes, and how the task `pairs` moves them.
#include "common/memory.h"
#include "datasets/generators/generator.h"
#include "harness/oracle/pairs.h"
#include "harness/tasks/pairs/motion.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

typedef struct {
    hm_model model;
    hm_bytes courses;
    hm_box_motion motion;
    hm_aabb *boxes, *before; ///< In the last two frames that were shown.
} scene;

static void set_moving(scene *s) {
    hm_body body = hm_model_body(&s->model);
    hm_plot_courses(&body, 0.05, 1, &s->courses);
    s->motion = hm_box_motion_take(&body, &(hm_cursor){s->courses.data, s->courses.size});
    s->boxes = hm_allocate(s->motion.count, sizeof *s->boxes);
    s->before = hm_allocate(s->motion.count, sizeof *s->before);
}

static scene generate(const char *specification) {
    scene s = {0};
    assert_ok(hm_generate(specification, &s.model, &(hm_error){0}));
    set_moving(&s);
    return s;
}

static void show(scene *s, int64_t frame) {
    memcpy(s->before, s->boxes, s->motion.count * sizeof *s->boxes);
    hm_move_boxes(&s->motion, frame, s->boxes);
}

static double step_of(const scene *s, size_t box) {
    return hm_length(hm_sub(s->boxes[box].min, s->before[box].min));
}

static void release(scene *s) {
    hm_model_free(&s->model);
    free(s->courses.data);
    free(s->boxes);
    free(s->before);
}

static void count_pair(void *count, hm_pair pair) {
    (void)pair;
    ++*(double *)count;
}

static double pairs_a_box(scene *s, int64_t frame) {
    double count = 0;
    show(s, frame);
    hm_visit_true_pairs(s->boxes, s->motion.count, count_pair, &count);
    return count / (double)s->motion.count;
}

TEST(every_kind_keeps_its_pairs_through_the_frames) {
    static const char *const kinds[] = {"boxes:n=4000",
                                        "boxes:n=20000",
                                        "boxes:n=4000:clusters=8",
                                        "boxes:n=4000:flat=1",
                                        "boxes:n=8000:sizes=10",
                                        "boxes:n=4000:rest=0.9",
                                        "boxes:n=4000:teleport=1",
                                        "boxes:n=4000:flat=1:clusters=5:sizes=3:teleport=0.2"};
    for (size_t i = 0; i < HM_COUNT(kinds); i++) {
        scene s = generate(kinds[i]);
        for (int64_t frame = 0; frame < 20000; frame = 10 * frame + 10) {
            double pairs = pairs_a_box(&s, frame);
            assert_that(fabs(pairs - 0.5) < 0.07, "%s has %g pairs a box", kinds[i], pairs);
        }
        release(&s);
    }
}

TEST(ten_boxes_have_as_many_pairs_each_in_the_long_run) {
    scene s = generate("boxes:n=10");
    double sum = 0;
    for (int64_t frame = 0; frame < 1000; frame++)
        sum += pairs_a_box(&s, 100 * frame);
    assert_near(sum / 1000, 0.5, 0.15);
    release(&s);

    s = generate("boxes:n=2000:pairs=8");
    assert_near(pairs_a_box(&s, 500), 8, 0.5);
    release(&s);
}

TEST(default_boxes_keep_their_sides_and_move_steadily) {
    scene s = generate("boxes:n=2000");
    double fastest = 0, first_steps[2000];
    size_t steady = 0;
    show(&s, 700);
    show(&s, 701);
    for (size_t i = 0; i < s.motion.count; i++)
        fastest = fmax(fastest, first_steps[i] = step_of(&s, i));
    show(&s, 702);
    for (size_t i = 0; i < s.motion.count; i++) {
        steady += fabs(step_of(&s, i) - first_steps[i]) < 1e-9;
        for (int axis = 0; axis < 3; axis++)
            assert_near(hm_coordinate(hm_sub(s.boxes[i].max, s.boxes[i].min), axis), 1, 0.5);
    }
    assert_near(fastest, 0.0495, 0.0005);
    assert_in_range(steady, 1950, 1999); // The others have met a wall.
    release(&s);
}

TEST(the_shares_that_rest_and_teleport_are_as_asked) {
    scene s = generate("boxes:n=4000:rest=0.5:teleport=0.2");
    double resting = 0, jumping = 0;
    show(&s, 5);
    show(&s, 6);
    for (size_t i = 0; i < s.motion.count; i++) {
        resting += step_of(&s, i) == 0;
        jumping += step_of(&s, i) > 0.05;
    }
    assert_near(resting / 4000, 0.5, 0.03);
    assert_near(jumping / 4000, 0.2, 0.03);
    release(&s);

    hm_error error;
    assert_int_equal(hm_generate("boxes:rest=0.6:teleport=0.6", &s.model, &error), HM_INVALID);
    assert_contains(error.message, "add up to 1 or less");
}

TEST(a_flat_world_stays_flat_and_mixed_sizes_are_mixed) {
    scene s = generate("boxes:n=4000:flat=1:sizes=10");
    size_t large = 0;
    show(&s, 999);
    for (const hm_aabb *box = s.boxes; box < s.boxes + s.motion.count; box++) {
        assert_true(box->min.z == 0 && box->max.z == 1 && box->max.x - box->min.x <= 15);
        large += box->max.x - box->min.x > 5;
    }
    assert_in_range(large, 80, 200);
    release(&s);
}

TEST(a_file_moves_in_its_own_unit_whatever_its_classes) {
    scene s = {0};
    assert_ok(hm_generate("boxes:n=500", &s.model, &(hm_error){0}));
    for (size_t i = 0; i < s.model.point_count; i++) {
        s.model.points[i] = hm_add_scaled(hm_vec3_of(5e5, 5e6, 0), s.model.points[i], -0x1p-10);
        s.model.labels[i] = (int32_t)i;
    }
    set_moving(&s);
    show(&s, 0);
    show(&s, 1);
    for (size_t i = 0; i < s.motion.count; i++)
        assert_true(step_of(&s, i) > 0 && step_of(&s, i) < 0.0501 * 0x1p-10);
    release(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_keeps_its_pairs_through_the_frames),
        cmocka_unit_test(ten_boxes_have_as_many_pairs_each_in_the_long_run),
        cmocka_unit_test(default_boxes_keep_their_sides_and_move_steadily),
        cmocka_unit_test(the_shares_that_rest_and_teleport_are_as_asked),
        cmocka_unit_test(a_flat_world_stays_flat_and_mixed_sizes_are_mixed),
        cmocka_unit_test(a_file_moves_in_its_own_unit_whatever_its_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
