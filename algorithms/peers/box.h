/// What the adapters of oriented boxes share.
#ifndef ALGORITHMS_PEERS_BOX_H
#define ALGORITHMS_PEERS_BOX_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

#include <utility>

/// The same box as our interface wants it: longest side first, and right-handed.
inline hm_obb in_order(hm_obb box) {
    for (int i : {0, 1, 0}) {
        if (box.half_extents[i] < box.half_extents[i + 1]) {
            std::swap(box.half_extents[i], box.half_extents[i + 1]);
            std::swap(box.axes[i], box.axes[i + 1]);
        }
    }
    box.axes[2] = hm_cross(box.axes[0], box.axes[1]);
    return box;
}

#endif
