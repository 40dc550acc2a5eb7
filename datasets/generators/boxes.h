/// A scene of boxes is a body whose points, two at a time, are a box's corners. Negative labels say
/// how the boxes move; others, such as a scan's classes, say nothing.
#ifndef DATASETS_GENERATORS_BOXES_H
#define DATASETS_GENERATORS_BOXES_H

/// On a box's first corner, minus the number of its group, from 1. The boxes of a group stay within
/// the bounds that they have at the start.
enum { HM_MOST_GROUPS = 10000 };

/// On its second corner.
enum { HM_LABEL_RESTS = -1, HM_LABEL_TELEPORTS = -2 };

#endif
