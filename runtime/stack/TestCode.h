// Tells a test program's code apart, by the marks that the pass leaves and the
// list of files that the tool gives. Thread-safe.
#ifndef OT_STACK_TESTCODE_H
#define OT_STACK_TESTCODE_H

#include "overthrow/protocol.h"

namespace __ot {

enum class Role : uint8_t {
  /// The system's code, and all that is not instrumented. It works for whoever
  /// calls it.
  Neutral,
  UnderTest,
  Test,
  /// Test code that only wraps an allocator, as a hook for the library may.
  TestAllocator,
  Framework,
};

/// With no files, only the functions that use a framework are test code.
void setTestFiles(const protocol::TestFiles &Files);
/// Of the function that the return address is in.
Role roleAt(uintptr_t Pc);
/// Whether the pass has compiled that function. It needs no test files.
bool isMarked(uintptr_t Pc);
/// For when a module has gone.
void forgetRoles();

struct StackRole {
  /// For whom the call is made: Neutral, UnderTest, Test or Framework.
  Role Maker = Role::Neutral;
  /// Of the frames as far as the test's call. It holds for any program that has
  /// the same code.
  uint64_t SharedHash = 0;
};

StackRole roleOfStack(const uintptr_t *Stack, unsigned Depth);

} // namespace __ot

#endif
