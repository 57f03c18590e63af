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
    BusyScope Busy;
    removeBlock(Block);
  }
}

void *allocateThroughMock(const Call &Made, FunctionRef<void *()> Mock,
                          void *Old) {
  OuterCall Outer;
  if (!beginOuterCall(Outer, Made))
    return nullptr;
  void *Block = Mock();
  if (Block || !Made.Size)
    forgetIfUnseen(Old);
  // It may give something that is no block, such as a static buffer.
  endOuterCall(Outer, Block, isUnseen() ? Made.Size : UnknownSize);
  return Block;
}

int alignThroughMock(const Call &Made, void **Result, FunctionRef<int()> Mock) {
  int Left = errno, Error = ENOMEM;
  allocateThroughMock(Made, [&] {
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
