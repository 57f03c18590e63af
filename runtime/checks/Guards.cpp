#include "checks/Guards.h"

#include "channel/Channel.h"
#include "checks/Incidents.h"
#include "overthrow/hash.h"
#include "platform/Allocator.h"
#include "stack/Contexts.h"
#include "support/Errno.h"

namespace __ot {

void recordOverrun(const void *Guard, const BlockSlot &Block) {
  ErrnoSaver SavedErrno;
  Context &Origin = contextById(Block.label().Context);
  uint64_t Incident = Origin.HasMisuse.exchange(true) ? 0 : nextIncident();
  if (!Incident)
    return;
  const auto *Bytes = static_cast<const uint8_t *>(Guard);
  size_t Offset = Block.size();
  for (; Bytes[0] == FreshByte; ++Bytes)
    ++Offset;
  // An error path may reach a faulty call from a context of its own.
  uint64_t Site = Origin.Site ? hashBytes(Origin.Site, strlen(Origin.Site)) : 0;
  appendRecord(protocol::MisuseFacts{Incident, protocol::Misuse::WritePastEnd,
                                     0, Offset, Site});
  recordHistory(Incident, Origin.Id, 0, Block.size());
}

void checkGuardInPlace(uintptr_t Start, BlockSlot &Block) {
  if (!Block.isGuarded())
    return;
  uint8_t Copy[guardSize(SIZE_MAX)];
  size_t Length = guardSize(Block.size());
  const void *Guard = reinterpret_cast<void *>(Start + Block.size());
  // The program may have protected the pages of a large block.
  if (Block.size() >= pageSize()) {
    if (!copySafely(Copy, Start + Block.size(), Length))
      return;
    Guard = Copy;
  }
  if (!isGuardWhole(Guard, Length)) {
    recordOverrun(Guard, Block);
    Block.stopGuarding();
  }
}

void checkAllGuards() {
  if (Process.Guarding)
    visitBlocks([](uintptr_t Start, BlockSlot &Block) {
      if (Block.state() == BlockState::Live)
        checkGuardInPlace(Start, Block);
    });
}

size_t sizeWithoutGuard(void *Block) {
  if (isWatching() && Process.Guarding) {
    RecursionGuard InRuntime;
    if (BlockSlot Known = findBlock(Block);
        Known.state() == BlockState::Live && Known.isGuarded())
      return Known.size();
  }
  return Real.UsableSize(Block);
}

} // namespace __ot
