#include "trial/Channel.h"

#include "support/Error.h"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace ot {

using namespace protocol;

constexpr size_t ChannelSize = sizeof(ChannelLayout);
constexpr size_t Capacity = sizeof(ChannelLayout::Records);

size_t Channel::usedSize() const {
  return std::min<uint64_t>(Shared->Used, Capacity);
}

bool Channel::isOverwritten() const { return Shared->ToolVersion != Version; }

void Channel::prepare(const RunConfig &Config) {
  constexpr size_t KeptResident = 64 << 10;
  size_t Dirty = isOverwritten() ? ChannelSize : HeaderSize + usedSize();
  if (Dirty > KeptResident)
    Memory.discard(KeptResident, Dirty);
  memset(static_cast<void *>(Shared), 0, std::min(Dirty, KeptResident));
  Shared->ToolVersion = Version;
  Shared->Config = Config;
  Shared->BeganAt = std::chrono::nanoseconds(
                        std::chrono::system_clock::now().time_since_epoch())
                        .count();
}

void Channel::setNotifyPath(const std::string &Path) {
  snprintf(Shared->NotifyPath, sizeof Shared->NotifyPath, "%s", Path.c_str());
}

void Channel::setPlan(const std::string &Packed) {
  if (Packed.size() > sizeof Shared->Plan)
    fail("the plan takes more than {} MB", sizeof Shared->Plan >> 20);
  Packed.copy(Shared->Plan, Packed.size());
}

void Channel::setKnownContexts(const std::vector<uint64_t> &Keys) {
  // One that finds no room is listed as new, and the tool knows better.
  Shared->Known.Count = std::min(Keys.size(), KnownContexts::Capacity);
  std::copy_n(Keys.begin(), Shared->Known.Count, Shared->Known.Keys);
}

void Channel::setForkQueue(const std::vector<ForkPoint> &Points,
                           const std::vector<FailureSchedule> &Sequels) {
  std::copy(Sequels.begin(), Sequels.end(), Shared->Sequels);
  Shared->Forking.QueueSize = Points.size();
  std::copy(Points.begin(), Points.end(), Shared->ForkQueue);
}

void Channel::readForkQueue(std::vector<ForkPoint> &Points) {
  for (size_t Index = 0; Index < Points.size(); ++Index)
    Points[Index].Refused = Shared->ForkQueue[Index].Refused;
  Memory.discard(HeaderSize + Capacity, ChannelSize);
}

void Channel::answer(ForkReply Reply, bool NextIsPersistent) {
  size_t Kept = std::min<uint64_t>(Shared->Forking.UsedBefore, usedSize());
  memset(Shared->Records + Kept, 0, usedSize() - Kept);
  Shared->Used = Kept;
  Shared->LaterCalls = Shared->HasForkedTestFailed = 0;
  Shared->Config.Persistent = NextIsPersistent;
  reply(Reply);
}

void Channel::reply(ForkReply Reply) {
  Shared->Forking.Reply = Reply;
  wakeWaiter(&Shared->Forking.Reply);
}

void Channel::takeOver(Channel &Original, const std::string &Path,
                       const std::string &NotifyPath) {
  prepare({});
  memcpy(static_cast<void *>(Shared), Original.Shared,
         HeaderSize + Original.usedSize());
  setNotifyPath(NotifyPath);
  Handover &Snapshot = Original.Shared->Snapshot;
  snprintf(Snapshot.Channel, sizeof Snapshot.Channel, "%s", Path.c_str());
  Original.reply(ForkReply::GoOn);
}

std::string Channel::traceLog() const {
  uint64_t Written = Shared->LogWritten;
  std::string_view Ring(Shared->TraceRing, TraceRingSize);
  if (Written <= TraceRingSize)
    return std::string(Ring.substr(0, Written));
  size_t Oldest = Written % TraceRingSize;
  std::string Text(Ring.substr(Oldest));
  Text += Ring.substr(0, Oldest);
  return fmt::format("overthrow: only the last {} MB of the trace are kept\n{}",
                     TraceRingSize >> 20, Text.substr(Text.find('\n') + 1));
}

void Channel::setTestFiles(const std::vector<uint32_t> &Hashes) {
  if (Hashes.size() > TestFiles::Capacity)
    fail("the tests may have at most {} source files", TestFiles::Capacity);
  Shared->TestCode.Count = Hashes.size();
  std::copy(Hashes.begin(), Hashes.end(), Shared->TestCode.Hashes);
}

void Channel::release(const LaunchFacts &Launch) {
  char *Word = Shared->Records + Launch.Position % Capacity / 8 * 8;
  *Word = 1;
  wakeWaiter(Word);
}

Log Channel::read(uint64_t From) const {
  if (uint32_t Foreign = Shared->ForeignVersion; Foreign && !isOverwritten())
    fail("the program was linked with another release of Overthrow (protocol "
         "{}, not {}); link it again",
         Foreign, Version);
  Log Result = parseRecords(std::string_view(Shared->Records, usedSize())
                                .substr(std::min<size_t>(From, usedSize())));
  Result.Unlisted = Shared->Unlisted;
  Result.UsedStart = Shared->UsedStart;
  Result.LaterCalls = Shared->LaterCalls;
  Result.Damaged |= isOverwritten() || Shared->Used > Capacity;
  return Result;
}

} // namespace ot
