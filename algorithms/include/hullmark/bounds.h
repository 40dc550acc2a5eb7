/// Fitting shapes around points. Large inputs use OpenMP's threads, whose number never changes
/// an answer. No points, too many, or an infinite coordinate is HM_INVALID.
#ifndef HULLMARK_BOUNDS_H
#define HULLMARK_BOUNDS_H

#include <hullmark/shapes.h>

/// Fits the least axis-aligned box.
HM_API hm_status hm_aabb_fit(hm_points points, hm_aabb *box);

/// Fits a box whose axes are the principal components of the points.
/// Dense regions pull the axes towards them, interior ones too; hm_obb_hull_pca() avoids that.
/// Equal eigenvalues leave the axes arbitrary, but the box still holds every point.
HM_API hm_status hm_obb_pca(hm_points points, hm_obb *box);

/// Fits a box whose axes are the principal components of the convex hull's vertices.
HM_API hm_status hm_obb_hull_pca(hm_points points, hm_obb *box);

/// Fits a box whose axes are the principal components of the convex hull's surface, which do not
/// depend on how the body was sampled.
HM_API hm_status hm_obb_surface_pca(hm_points points, hm_obb *box);

/// Fits a box of small surface by DiTO-14, in two passes and with no hull.
HM_API hm_status hm_obb_dito(hm_points points, hm_obb *box);

/// Fits the box of least volume, or around a flat body the rectangle of least area. The volume is
/// within 1.000001 times the least, except that on a body which is nearly a ball, where all boxes
/// are nearly equal, it is only the least of very many.
HM_API hm_status hm_obb_min(hm_points points, hm_obb *box);

/// Fits Ritter's sphere, in two passes. It depends on the order of the points, and on the axes.
HM_API hm_status hm_sphere_ritter(hm_points points, hm_sphere *sphere);

/// Fits the least sphere.
HM_API hm_status hm_sphere_min(hm_points points, hm_sphere *sphere);

/// Fits the capsule of least volume that a search finds, which is never above the least sphere's.
/// For a flat body the axis lies in its plane, and the aim is the least area there.
HM_API hm_status hm_capsule_fit(hm_points points, hm_capsule *capsule);

/// Fits the cylinder of least volume that a search finds. For a flat body the aim is the least area
/// in its plane: that of a disc, or of the rectangle of a cylinder that lies in the plane.
HM_API hm_status hm_cylinder_fit(hm_points points, hm_cylinder *cylinder);

/// Fits an ellipsoid of at most 1 + eps times the least volume, for an eps from 1e-6 to 1.
/// A flat body gets an ellipse, within that factor of the least area, and a last radius of 0.
HM_API hm_status hm_ellipsoid_fit(hm_points points, double eps, hm_ellipsoid *ellipsoid);

/// Fits the least k-DOP, for k = 6, 8, 14, 18 or 26.
HM_API hm_status hm_dop_fit(hm_points points, int k, hm_dop *dop);

/// Builds the exact convex hull. Its vertices are the extreme points, each once: never a point
/// on a face or an edge. Free it with hm_polytope_free().
HM_API hm_status hm_convex_hull(hm_points points, hm_polytope *hull);

/// Fits a convex polytope that holds the body and has at most `most_vertices`, which must be 4 or
/// more. It is the hull itself if that has few enough. Otherwise it is the tightest that a search
/// finds: never looser, but for rounding, than a box or a DOP with as few vertices, or than its
/// own answer with fewer. A flat body gets a polygon. Free it with hm_polytope_free().
HM_API hm_status hm_hull_capped(hm_points points, size_t most_vertices, hm_polytope *proxy);

#endif
