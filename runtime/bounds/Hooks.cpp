#include "overthrow/runtime_abi.h"
static ot_extent NothingKnown;
ot_extent *__ot_bounds_table = &NothingKnown;
uintptr_t __ot_bounds_mask;
void __ot_check_bounds(const void *, const void *, size_t, int, ot_site) {}
void __ot_stack_add(const void *, size_t, const void *, const char *, ot_site) {
}
void __ot_stack_drop(const void *, ot_site) {}
size_t __ot_usable_size(void *, ot_site) { return 0; }
