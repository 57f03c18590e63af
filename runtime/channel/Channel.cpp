#include "channel/Channel.h"

#include "core/State.h"
#include "overthrow/hash.h"
#include "platform/Copying.h"

#include "platform/Modules.h"
#include "platform/Process.h"
#include "support/System.h"

#include <cstdlib>
#include <cstring>
#include <iterator>

namespace __ot {

using namespace protocol;

static ChannelLayout *Shared;
static uint64_t Key;
static int Pid;
static std::atomic<uint64_t> Children;
static __thread uint64_t NextChildKey;

bool openChannel() {
  const char *Path = channelPath();
  size_t Size = 0;
  auto *Mapped = static_cast<ChannelLayout *>(
      Path ? mapFile(Path, /*Shared=*/true, Size) : nullptr);
  if (!Mapped)
    return false;
  if (Size >= HeaderSize && Mapped->ToolVersion != Version)
    Mapped->ForeignVersion = Version;
  else if (Size == sizeof *Mapped)
    Shared = Mapped;
  return Shared;
}

bool hasChannel() { return Shared; }
ChannelLayout &channel() { return *Shared; }
uint64_t processKey() { return Key; }
bool isAnnouncedProcess() { return isCopy() || processId() == Pid; }

static void announce(uint64_t NewKey, bool IsForked = false) {
  Key = NewKey;
  Pid = processId();
  Children = 0;
  appendRecord(
      ProcessFacts{static_cast<uint64_t>(Pid), Process.Accounts, IsForked},
      {nullptr, 0, executablePath()});
}

/// Of those after the program's name.
static uint64_t hashArguments() {
  uint64_t Hashes[4] = {};
  size_t Count = 0;
  visitArguments([&](const char *Each) {
    if (Count)
      Hashes[Count % 4] =
          hashBytes(Each, strlen(Each) + 1, Hashes[(Count - 1) % 4]);
    ++Count;
  });
  size_t Added = leadsSession() ? runConfig().AddedArguments : 0;
  return Count > Added ? Hashes[(Count - 1 - Added) % 4] : 0;
}

void announceProcess() {
  const char *Name = strrchr(executablePath(), '/');
  Name = Name ? Name + 1 : executablePath();
  uint64_t Command = hashBytes(
      Name, strlen(Name), runConfig().IgnoreArguments ? 0 : hashArguments());
  announce(mixHash(Command,
                   ++Shared->Started[Command % std::size(Shared->Started)]));
}

void nameNextChild() { NextChildKey = mixHash(Key, ++Children); }
void announceChild() { announce(NextChildKey, /*IsForked=*/true); }

void announceModule(Module &Loaded) {
  if (!Loaded.Announced.exchange(true))
    appendRecord(ModuleFacts{Loaded.Key, Loaded.Instrumented},
                 {nullptr, 0, Loaded.Path});
}

static void announceModules(const Place &Where) {
  uint64_t Latest = 0;
  for (unsigned I = 0; I < Where.Depth; ++I) {
    if (moduleOf(Where.Frames[I]) == Latest)
      continue;
    Latest = moduleOf(Where.Frames[I]);
    if (Module *Owner = findModuleByKey(Latest))
      announceModule(*Owner);
  }
}

void *appendBytes(RecordType Type, const void *Facts, size_t FactsSize,
                  const Place &Where) {
  announceModules(Where);

  size_t FramesSize = Where.Depth * sizeof *Where.Frames;
  size_t TextSize = Where.Text && !Where.TextSize ? strnlen(Where.Text, MaxText)
                                                  : Where.TextSize;
  size_t Size = (sizeof(Record) + FactsSize + FramesSize + TextSize + 7) & -8;
  uint64_t Offset = Shared->Used.fetch_add(Size);
  if (Offset > sizeof Shared->Records - Size)
    return nullptr;

  char *Start = Shared->Records + Offset;
  auto *Added = reinterpret_cast<Record *>(Start);
  Added->Size = Size;
  Added->Process = Key;
  Added->FactsSize = FactsSize;
  Added->FrameCount = Where.Depth;
  Added->TextSize = TextSize;
  char *Body = Start + sizeof(Record);
  memcpy(Body, Facts, FactsSize);
  if (FramesSize)
    memcpy(Body + FactsSize, Where.Frames, FramesSize);
  if (TextSize)
    memcpy(Body + FactsSize + FramesSize, Where.Text, TextSize);
  Added->Type.store(Type, std::memory_order_release);
  return Body;
}

} // namespace __ot
