/// Embree 3 in its robust mode, on one thread. It works in floats, so the mesh
/// is centred and scaled for it, and a distant origin is first moved along its ray.
#include <hullmark/bounds.h>
#include <hullmark/modules/ray.h>
#include <hullmark/vector.h>

#include <embree3/rtcore.h>

#include <stdlib.h>

typedef struct {
    RTCDevice device;
    RTCScene scene;
    hm_vec3 center;
    double unit, per_unit;
} prepared;

static hm_vec3 to_scene(const prepared *self, hm_vec3 point) {
    return hm_scale(hm_sub(point, self->center), self->per_unit);
}

static void add_mesh(const prepared *self, const hm_body *body) {
    RTCGeometry mesh = rtcNewGeometry(self->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float(*vertices)[3] = rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof *vertices, body->points.count);
    for (size_t i = 0; vertices && i < body->points.count; i++)
        for (int axis = 0; axis < 3; axis++)
            vertices[i][axis] = (float)hm_coordinate(to_scene(self, body->points.data[i]), axis);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, body->triangles, 0,
                               sizeof *body->triangles, body->triangle_count);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(self->scene, mesh);
    rtcReleaseGeometry(mesh);
}

static void release(void *state) {
    prepared *self = state;
    rtcReleaseScene(self->scene);
    rtcReleaseDevice(self->device);
    free(self);
}

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    hm_aabb box;
    hm_status status = hm_aabb_fit(body->points, &box);
    if (status != HM_OK)
        return status;
    prepared *self = malloc(sizeof *self);
    RTCDevice device = self ? rtcNewDevice("threads=1") : NULL;
    if (!device) {
        free(self);
        return HM_NO_MEMORY;
    }
    hm_vec3 diagonal = hm_sub(box.max, box.min);
    *self = (prepared){device, rtcNewScene(device), hm_add_scaled(box.min, diagonal, 0.5),
                       hm_length(diagonal) > 0 ? hm_length(diagonal) : 1};
    self->per_unit = 1 / self->unit;
    rtcSetSceneFlags(self->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(self->scene, call->parameters[0] != 0 ? RTC_BUILD_QUALITY_HIGH
                                                                  : RTC_BUILD_QUALITY_MEDIUM);
    add_mesh(self, body);
    rtcCommitScene(self->scene);
    enum RTCError error = rtcGetDeviceError(device);
    if (error != RTC_ERROR_NONE) {
        release(self);
        return error == RTC_ERROR_OUT_OF_MEMORY ? HM_NO_MEMORY : HM_GAVE_UP;
    }
    *state = self;
    return HM_OK;
}

static hm_status query(hm_call *call, void *state, const hm_ray *ray, hm_hit *hit) {
    (void)call;
    const prepared *self = state;
    hm_vec3 origin = to_scene(self, ray->origin), along = ray->direction;
    double squared = hm_dot(along, along), t_unit = self->unit, skipped = 0;
    if (squared < 1e-6 || squared > 1e6 || hm_dot(origin, origin) > 9) { // Too much for floats.
        along = hm_normalize(along);
        t_unit /= sqrt(squared);
        skipped = fmax(-hm_dot(origin, along) - 1, 0);
        origin = hm_add_scaled(origin, along, skipped);
        if (hm_dot(origin, origin) > 9) {
            *hit = (hm_hit){INFINITY};
            return HM_OK;
        }
    }
    struct RTCRayHit cast = {
        .ray = {.org_x = (float)origin.x,
                .org_y = (float)origin.y,
                .org_z = (float)origin.z,
                .dir_x = (float)along.x,
                .dir_y = (float)along.y,
                .dir_z = (float)along.z,
                .tfar = INFINITY,
                .mask = UINT32_MAX},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
    };
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(self->scene, &context, &cast);
    *hit = (hm_hit){(skipped + cast.ray.tfar) * t_unit, cast.hit.primID};
    return HM_OK;
}

static const hm_parameter parameters[] = {
    {"quality", "of the tree: high also splits triangles", 0, .choices = "medium|high"},
    {0},
};

const hm_ray_module hm_ray_embree = {
    .info = {HM_RAY_INFO, .name = "embree", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "Embree's tree of boxes, in its robust mode",
             .citation = "Wald, Woop, Benthin, Johnson and Ernst 2014", .parameters = parameters,
             .library = "Embree " RTC_VERSION_STRING, .counterpart = "bvh", .tolerance = 1e-5},
    .prepare = prepare,
    .query = query,
    .release = release,
};
