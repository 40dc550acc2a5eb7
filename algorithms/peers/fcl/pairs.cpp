/// FCL's dynamic tree of boxes, refitted in each frame and tested against itself.
#include "broad_phase.h"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/config.h>

#include <vector>

// All this is in FCL's headers. Compiled here, it is for this processor, and its box tests inline.
template class fcl::AABB<double>;
template class fcl::DynamicAABBTreeCollisionManager<double>;

namespace {

enum { REBUILD };
enum { TOP_DOWN = 0, BY_MORTON_CODES = 2 }; // The better tree, and the quicker.
constexpr size_t JUMPING = 64;              // One box in so many.

const hm_parameter parameters[] = {
    {.name = "rebuild",
     .summary = "the frames after which the tree, which refitting wears, is built afresh",
     .preset = 16,
     .low = 1,
     .high = 1e9,
     .whole = true},
    {},
};

/// Its box is set directly, which spares FCL a transform and keeps the corners exact.
struct object : fcl::CollisionObjectd {
    using fcl::CollisionObjectd::CollisionObject;

    /// Tells whether it has left its last place altogether.
    bool move_to(const hm_aabb &box) {
        fcl::AABBd last = aabb;
        aabb.min_ = {box.min.x, box.min.y, box.min.z};
        aabb.max_ = {box.max.x, box.max.y, box.max.z};
        return !aabb.overlap(last);
    }
};

struct scene {
    std::vector<object> objects;
    std::vector<fcl::CollisionObjectd *> addresses;
    fcl::DynamicAABBTreeCollisionManagerd tree;
    size_t lifetime, age = 0;
    hm_pair_list *found = nullptr;

    scene(const double *values, box_span boxes)
        : objects(boxes.size(), object(std::make_shared<fcl::Boxd>(1, 1, 1))),
          lifetime(size_t(values[REBUILD])) {
        for (object &each : objects)
            addresses.push_back(&each);
        move(boxes);
        build(TOP_DOWN);
    }

    size_t move(box_span boxes) {
        size_t jumps = 0;
        for (size_t i = 0; i < boxes.size(); i++)
            jumps += objects[i].move_to(boxes[i]);
        return jumps;
    }

    void build(int method) {
        tree.clear();
        tree.tree_init_level = method;
        tree.registerObjects(addresses);
        age = 0;
    }

    static bool report(fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *context) {
        const auto *self = static_cast<scene *>(context);
        add_pair(self->found, static_cast<object *>(a) - self->objects.data(),
                 static_cast<object *>(b) - self->objects.data());
        return false;
    }

    void find(box_span boxes, hm_pair_list *pairs) {
        if (move(boxes) > boxes.size() / JUMPING)
            build(BY_MORTON_CODES);
        else if (++age >= lifetime)
            build(TOP_DOWN);
        else
            tree.update();
        found = pairs;
        tree.collide(this, report);
    }
};

} // namespace

extern "C" const hm_pairs_module hm_pairs_fcl = {
    .info = {HM_PAIRS_INFO, .name = "fcl", .summary = "FCL's dynamic tree, refitted in each frame",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT,
             .parameters = parameters, .library = "FCL " FCL_VERSION, .counterpart = "sweep-prune"},
    .coherent = true,
    .prepare = prepare_scene<scene>,
    .query = query_scene<scene>,
    .release = release_scene<scene>,
};
