#include "hooks/Mocks.h"

#include "heap/Blocks.h"
#include "hooks/OuterCall.h"

#include <cerrno>

namespace __ot {

/// Without a backstop, what the mock passes on is not seen again.
static bool isUnseen() {
  return Process.Accounts == protocol::Backstop::Inactive;
}

static void forgetIfUnseen(void *Block) {
  if (Block && isUnseen() && isWatching()) {
    RecursionGuard InRuntime;
    removeBlock(Block);
  }
}

void *allocateThroughMock(const Call &Info, FunctionRef<void *()> Mock,
                          void *Old) {
  OuterCall Outer;
  if (!beginOuterCall(Outer, Info))
    return nullptr;
  void *Block = Mock();
  if (Block || !Info.Size)
    forgetIfUnseen(Old);
  // It may give something that is no block, such as a static buffer.
  endOuterCall(Outer, Block, isUnseen() ? Info.Size : UnknownSize);
  return Block;
}

int alignThroughMock(const Call &Info, void **Result, FunctionRef<int()> Mock) {
  int Left = errno, Error = ENOMEM;
  allocateThroughMock(Info, [&] {
    Error = Mock();
    Left = errno;
    return Error ? nullptr : *Result;
  });
  errno = Left;
  return Error;
}

void releaseThroughMock(void (*Mock)(void *), void *Block) {
  forgetIfUnseen(Block);
  Mock(Block);
}

} // namespace __ot
