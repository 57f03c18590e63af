// What the pass notes about each function, so that a sweep can tell test code
// from the code under test with no debug information.
#ifndef OVERTHROW_INTERNAL_MARKS_H
#define OVERTHROW_INTERNAL_MARKS_H

#include "overthrow/hash.h"

#include <string_view>

// The source files that define functions. Each entry is a SourceEntry's letter,
// a text and a NUL.
#define OT_SOURCE_SECTION "ot_sources"

// The calls that may be of an allocator, known or not. Each entry has the
// callee, the caller's symbol if it only wraps the call, and the site, on a
// line each, and then a NUL. A known allocator's name is empty.
#define OT_SIZED_CALL_SECTION "ot_sized_calls"

namespace __ot {

enum class SourceEntry : char {
  File = 'f',
  FileWithMain = 'm',
  /// One of its functions is a test, or calls a framework.
  FileWithTests = 't',
  /// The short name of such a function.
  TestFunction = 'n',
  /// The source of a C framework that is built with the project.
  FrameworkFile = 'w',
};

/// It lies just before the function's first instruction.
struct FunctionMark {
  static constexpr uint32_t Magic = 0x6b6d746f;
  enum Trait : uint32_t {
    IsSystem = 1,
    IsFramework = 2,
    UsesFramework = 4,
    /// It returns what an allocator gives it.
    WrapsAllocator = 8,
  };

  uint32_t Check, Traits, File, Name;
};

inline uint32_t markHash(std::string_view Text) {
  return hashBytes(Text.data(), Text.size());
}

} // namespace __ot

#endif
