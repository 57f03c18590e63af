// Clang's source coverage, which writes its profile only at an orderly exit.
#ifndef OT_CORE_PROFILE_H
#define OT_CORE_PROFILE_H

#include "core/State.h"

// NOLINTNEXTLINE(readability-identifier-naming): compiler-rt's name
extern "C" OT_WEAK OT_EXPORT int __llvm_profile_dump();

namespace __ot {

/// For a trial that is about to end in another way.
inline void saveProfile() {
  RecursionGuard InRuntime;
  if (Process.SavesProfile && __llvm_profile_dump)
    __llvm_profile_dump();
}

} // namespace __ot

#endif
