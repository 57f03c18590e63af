#include "stack/TestCode.h"

#include "overthrow/internal/marks.h"
#include "platform/Copying.h"
#include "platform/Memory.h"
#include "stack/Unwinder.h"

#include <algorithm>
#include <cstring>

namespace __ot {

namespace {

struct Place {
  Role Whose;
  /// Zero in a function with no mark.
  uint32_t Hash;
};

} // namespace

static const protocol::TestFiles *TestFiles;
/// Each word has a place's hash, a check of its address, and its role.
static Cache<65536> Places;

void setTestFiles(const protocol::TestFiles &Files) { TestFiles = &Files; }
void forgetRoles() { Places.clear(); }

static bool readMark(uintptr_t Function, FunctionMark &Mark) {
  ConfinementBypass Bypass;
  // A sanitizer's own word may lie in between.
  for (uintptr_t At : {Function - sizeof Mark, Function - sizeof Mark - 8}) {
    constexpr uintptr_t Page = 4096;
    if (At / Page == Function / Page)
      memcpy(&Mark, reinterpret_cast<void *>(At), sizeof Mark);
    else if (!copySafely(&Mark, At, sizeof Mark))
      return false;
    if (Mark.Check == FunctionMark::Magic)
      return true;
  }
  return false;
}

bool isMarked(uintptr_t Pc) {
  uintptr_t Function = functionStart(Pc - 1);
  FunctionMark Mark;
  return Function && readMark(Function, Mark);
}

static Role roleOf(const FunctionMark &Mark) {
  if (Mark.Traits & FunctionMark::IsSystem)
    return Role::Neutral;
  if (Mark.Traits & FunctionMark::IsFramework)
    return Role::Framework;
  const uint32_t *Hashes = TestFiles->Hashes;
  size_t Count = std::min<size_t>(TestFiles->Count, TestFiles->Capacity);
  if (!(Mark.Traits & FunctionMark::UsesFramework) &&
      !std::binary_search(Hashes, Hashes + Count, Mark.File))
    return Role::UnderTest;
  return Mark.Traits & FunctionMark::WrapsAllocator ? Role::TestAllocator
                                                    : Role::Test;
}

static Place placeAt(uintptr_t Pc) {
  constexpr uint64_t RoleBits = 7;
  uint64_t Key = mixHash(0, Pc);
  auto Check = static_cast<uint32_t>((Key >> 32 | 8) & ~RoleBits);
  std::atomic<uint64_t> &Slot = Places.slot(Key);
  if (uint64_t Word = Slot; static_cast<uint32_t>(Word & ~RoleBits) == Check)
    return {static_cast<Role>(Word & RoleBits),
            static_cast<uint32_t>(Word >> 32)};
  Place Found{Role::Neutral, 0};
  uintptr_t Function = functionStart(Pc - 1);
  if (FunctionMark Mark; Function && readMark(Function, Mark))
    Found = {roleOf(Mark),
             static_cast<uint32_t>(mixHash(Mark.Name, Pc - Function))};
  Slot =
      uint64_t{Found.Hash} << 32 | Check | static_cast<uint64_t>(Found.Whose);
  Places.noteInsertion();
  return Found;
}

Role roleAt(uintptr_t Pc) { return placeAt(Pc).Whose; }

StackRole roleOfStack(const uintptr_t *Stack, unsigned Depth) {
  StackRole Result;
  uint64_t Hash = 1;
  for (unsigned I = 0; I < Depth; ++I) {
    Place At = placeAt(Stack[I]);
    if (At.Whose == Role::TestAllocator && Result.Maker != Role::UnderTest) {
      Result.Maker = Role::Test;
      continue;
    }
    // A container's allocator, unlike a library's hook, must not give null.
    if (At.Whose == Role::Neutral && Result.Maker == Role::Test)
      break;
    if (At.Whose != Role::Neutral && At.Whose != Role::UnderTest) {
      if (Result.Maker == Role::Neutral)
        Result.Maker = At.Whose;
      break;
    }
    if (At.Hash)
      Hash = mixHash(Hash, At.Hash);
    if (At.Whose == Role::UnderTest)
      Result = {Role::UnderTest, Hash};
  }
  return Result;
}

} // namespace __ot
