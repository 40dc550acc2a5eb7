/// The walk of a binary tree that cuts each cell by a plane through its median box.
#ifndef ALGORITHMS_PAIRS_TREES_PARTITION_H
#define ALGORITHMS_PAIRS_TREES_PARTITION_H

#include "algorithms/pairs/trees/sample.h"

/// Offers a normal for a cell's plane, besides the three axes. No coordinate may exceed 1 in size.
typedef hm_vec3 hm_slant(const hm_sample *sample);

/// Finds the pairs of a cell. With no slant the tree is a kd-tree. The members may come with the
/// lowest three bits of `copied` set.
hm_status hm_partition(const hm_pairing *pairing, hm_cell cell, hm_slant *slant);

#endif
