// A hook whose function the program has mocked calls the mock, as the program
// would have. The hook's call is the one that fails, before the mock sees it.
#ifndef OT_HOOKS_MOCKS_H
#define OT_HOOKS_MOCKS_H

#include "core/State.h"
#include "platform/Allocator.h"
#include "support/FunctionRef.h"

namespace __ot {

template <typename Function> OT_INLINE Function *mockOf(const Call &Info) {
  if (OT_UNLIKELY(!Process.Started.load(std::memory_order_acquire)))
    isWatching();
  if (OT_LIKELY(!HasMocks))
    return nullptr;
  return reinterpret_cast<Function *>(findMock(Info.Id, Info.Caller.Pc));
}

template <typename Result, typename... Parameters>
OT_INLINE auto mockOr(const Call &Info, Result (*Real)(Parameters...)) {
  auto *Mock = mockOf<Result(Parameters...)>(Info);
  return Mock ? Mock : Real;
}

/// `Old` is the block that it replaces.
void *allocateThroughMock(const Call &Info, FunctionRef<void *()> Mock,
                          void *Old = nullptr);
int alignThroughMock(const Call &Info, void **Result, FunctionRef<int()> Mock);
void releaseThroughMock(void (*Mock)(void *), void *Block);

} // namespace __ot

#endif
