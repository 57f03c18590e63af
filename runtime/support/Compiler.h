#ifndef OT_SUPPORT_COMPILER_H
#define OT_SUPPORT_COMPILER_H

#define OT_LIKELY(Condition) __builtin_expect(!!(Condition), 1)
#define OT_UNLIKELY(Condition) __builtin_expect(!!(Condition), 0)
#define OT_INLINE inline __attribute__((always_inline))
#define OT_NOINLINE __attribute__((noinline))
#define OT_EXPORT __attribute__((visibility("default")))
#define OT_WEAK __attribute__((weak))
/// For variables on the hooks' path, which are then reached without the GOT.
#define OT_HIDDEN __attribute__((visibility("hidden")))

#endif
