#ifndef OT_BOUNDS_TABLE_H
#define OT_BOUNDS_TABLE_H
namespace __ot {
inline bool openBoundsTable(bool) { return true; }
inline void checkHeapBounds() {}
} // namespace __ot
#endif
