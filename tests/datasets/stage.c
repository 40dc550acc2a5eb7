#include "datasets/stage.h"
#include "common/files.h"
#include "common/text.h"
#include "datasets/input.h"
#include "datasets/store/store.h"
#include "tests/datasets/support.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static hm_model labelled_torus(size_t count) {
    hm_model model = generate("torus:n=%zu", count);
    model.labels = hm_allocate(count, sizeof *model.labels);
    model.values = hm_allocate(count, sizeof *model.values);
    for (size_t i = 0; i < count; i++) {
        model.labels[i] = -(int32_t)i;
        model.values[i] = model.points[i].z;
    }
    model.units = hm_copy_text("µm");
    return model;
}

static hm_stage stage_of(const hm_model *model) {
    hm_stage stage;
    hm_error error;
    assert_that(hm_stage_create(model, &stage, &error) == HM_OK, "%s", error.message);
    return stage;
}

TEST(arrays_lie_aligned_in_the_image) {
    for (size_t count = 17; count < 50000; count *= 3) {
        hm_model model = labelled_torus(count);
        hm_stage stage = stage_of(&model);
        assert_same_body(stage.body, hm_model_body(&model));
        const void *arrays[] = {stage.body.points.data, stage.body.triangles, stage.body.labels,
                                stage.body.values};
        for (size_t i = 0; i < HM_COUNT(arrays); i++) {
            assert_int_equal((uintptr_t)arrays[i] % 64, 0);
            assert_in_range((uintptr_t)arrays[i] - (uintptr_t)stage.image, 1, stage.size);
        }
        hm_stage_free(&stage);
        hm_model_free(&model);
    }
}

TEST(nobody_can_change_a_stage) {
    hm_model model = generate("ball:n=1");
    hm_stage stage = stage_of(&model);
    assert_same_body(stage.body, hm_model_body(&model));
    assert_int_equal(pwrite(stage.descriptor, "x", 1, 0), -1);
    assert_int_equal(ftruncate(stage.descriptor, 0), -1);
    assert_ptr_equal(mmap(NULL, stage.size, PROT_WRITE, MAP_SHARED, stage.descriptor, 0),
                     MAP_FAILED);
    assert_int_equal(fcntl(stage.descriptor, F_GETFD), FD_CLOEXEC);
    hm_stage_free(&stage);
    hm_model_free(&model);
}

TEST(the_image_is_a_dataset_file) {
    hm_model model = labelled_torus(100);
    model.license = hm_format("%100000s", "a long text");
    hm_stage stage = stage_of(&model);
    char path[] = P_tmpdir "/hullmark-stage-XXXXXX";
    int descriptor = mkstemp(path);
    assert_true(hm_write_all(descriptor, stage.image, stage.size));
    close(descriptor);

    hm_dataset dataset = {0};
    hm_error error;
    hm_status status =
        hm_input_load(hm_file_name(path), P_tmpdir, (hm_reading){0}, &dataset, &error);
    unlink(path);
    assert_that(status == HM_OK && dataset.count == 1, "%s", error.message);
    assert_same_body(hm_model_body(dataset.models), stage.body);
    assert_string_equal(dataset.models->units, "µm");
    assert_string_equal(dataset.models->license, model.license);
    hm_dataset_free(&dataset);
    hm_stage_free(&stage);
    hm_model_free(&model);
}

TEST(the_capacity_is_enough_for_many_bodies) {
    enum { COUNT = 300 };
    hm_model *models = hm_allocate(COUNT, sizeof *models);
    for (size_t i = 0; i < COUNT; i++) {
        models[i] = labelled_torus(16 + i);
        models[i].license = hm_format("%*s", (int)(i * i % 5000), "");
    }
    for (size_t count = 1; count <= COUNT; count += 1 + count / 2) {
        hm_store_image image = {.capacity = hm_store_capacity(models, count)};
        image.bytes = hm_allocate(image.capacity, 1);
        hm_error error;
        assert_ok(hm_store_build(models, count, &image, NULL, &error));
        free(image.bytes);
    }
    hm_dataset_free(&(hm_dataset){models, COUNT});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_lie_aligned_in_the_image),
        cmocka_unit_test(nobody_can_change_a_stage),
        cmocka_unit_test(the_image_is_a_dataset_file),
        cmocka_unit_test(the_capacity_is_enough_for_many_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
