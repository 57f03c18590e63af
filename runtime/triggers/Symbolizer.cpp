#include "triggers/Symbolizer.h"

#include "channel/Channel.h"
#include "core/Storage.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"
#include "triggers/TriggerCall.h"

#include <algorithm>
#include <utility>

namespace __ot {
namespace {

struct Known {
  uint64_t Frame;
  NamedFrames Calls;
  Known *Next;
};

} // namespace

/// Sites, a line each; null if there is no answer.
static char *ask(uint64_t Frame) {
  protocol::SymbolRequest &Shared = channel().Symbolize;
  ConfinementBypass Bypass;
  // All the command's processes share the one slot.
  for (uint32_t Free = 0; !Shared.Taken.compare_exchange_strong(Free, 1);
       Free = 0)
    yieldProcessor(/*Sleep=*/true);
  Shared.Frame = Frame;
  Shared.Pending = 1;
  char *Answer = nullptr;
  if (notifyTool(channel().NotifyPath)) {
    awaitChange(&Shared.Pending, 1);
    Answer = const_cast<char *>(copyForever(Shared.Sites));
  }
  Shared.Taken = 0;
  return Answer;
}

const NamedFrames &framesAt(uintptr_t Pc) {
  static const NamedFrames None{};
  constexpr unsigned BucketCount = 1024;
  static Known *Buckets[BucketCount];
  if (!findModule(Pc - 1))
    noticeModuleChanges();
  Module *Home = findModule(Pc - 1);
  encodeFrames(&Pc, 1);
  Known *&Bucket = Buckets[Pc % BucketCount];
  for (const Known *Each = Bucket; Each; Each = Each->Next)
    if (Each->Frame == Pc)
      return Each->Calls;
  if (!Home)
    return None;

  announceModule(*Home);
  char *Answer = ask(Pc);
  unsigned Count = Answer ? std::count(Answer, strchr(Answer, '\0'), '\n') : 0;
  auto *Added = static_cast<Known *>(
      allocateForever(sizeof(Known) + Count * sizeof(ot_frame)));
  if (!Added)
    return None;
  auto *Frames = reinterpret_cast<ot_frame *>(Added + 1);
  for (unsigned I = 0; I < Count; ++I) {
    char *End = strchr(Answer, '\n');
    *End = '\0';
    Frames[I] = splitSite(std::exchange(Answer, End + 1));
    Frames[I].module = Home->Path;
  }
  *Added = {Pc, {Frames, Count}, Bucket};
  Bucket = Added;
  return Added->Calls;
}

} // namespace __ot
