// Decides whether a block that the pass has proven lost is released. One that
// is not stays in the accounts, as an ordinary leak.
#include "checks/Losses.h"
#include "heap/Blocks.h"
#include "heap/Poison.h"
#include "options/Features.h"
#include "stack/Printing.h"
#include "support/Errno.h"
#include "support/Print.h"

#include <algorithm>

namespace __ot {

static bool pointsToBlocks(const void *Block, size_t Size) {
  const auto *Bytes = static_cast<const char *>(Block);
  const void *Word = nullptr;
  for (size_t At = 0; At + sizeof Word <= std::min(Size, MaxPoisoned);
       At += sizeof Word) {
    memcpy(&Word, Bytes + At, sizeof Word);
    if (findBlock(Word).state() == BlockState::Live)
      return true;
  }
  return false;
}

static bool claimLost(const void *Block, ot_site Site) {
  if (!Block || !isWatching() || !isOn(Feature::Autofree))
    return false;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  BlockSlot Known = findBlock(Block);
  Label Tag = Known.label();
  // A block of no family is from a replaced operator new, which may have kept
  // its address.
  if (Known.state() != BlockState::Live || Tag.Holder != Owner::Program ||
      Tag.Kind == Family::Any)
    return false;
  // If it were freed, each block that it points to would be a separate leak.
  if (Process.Supervised && pointsToBlocks(Block, Known.size()))
    return false;
  LossStatus Status = addLoss(Tag, Known.size(), Site);
  if (Status == LossStatus::NewSite && !Process.Supervised)
    printLine("overthrow: leak: autofree released %zu byte%s from %s in %s",
              Known.size(), Known.size() == 1 ? "" : "s",
              callName(contextById(Tag.Context).Call), PlaceName(Site).text());
  return Status != LossStatus::NoMemory;
}

} // namespace __ot

using namespace __ot;

void __ot_free_lost(void *Block, ot_site Site) {
  ErrnoSaver SavedErrno;
  if (claimLost(Block, Site))
    __ot_free(Block, Site);
}

int __ot_claim_lost_new(const void *Block, ot_site Site) {
  return claimLost(Block, Site);
}
