#include "trial/Channel.h"

#include "support/Error.h"

#include <cstring>
#include <sys/mman.h>

namespace ot {

using namespace protocol;

constexpr size_t Capacity = PlanOffset - RecordsOffset;

Channel::Channel() {
  void *Mapped = MAP_FAILED;
  if (ftruncate(File.descriptor(), ChannelSize) == 0)
    Mapped = mmap(nullptr, ChannelSize, PROT_READ | PROT_WRITE, MAP_SHARED,
                  File.descriptor(), 0);
  if (Mapped == MAP_FAILED)
    failWithErrno(
        "cannot map {} MB of shared addresses; is ulimit -f or -v set?",
        ChannelSize >> 20);
  Start = static_cast<char *>(Mapped);
}

Channel::~Channel() { munmap(Start, ChannelSize); }

Header &Channel::header() const { return *reinterpret_cast<Header *>(Start); }

size_t Channel::usedSize() const {
  return std::min<uint64_t>(header().Used, Capacity);
}

bool Channel::isOverwritten() const { return header().ToolVersion != Version; }

void Channel::prepare(const RunConfig &Config) {
  constexpr size_t KeptResident = 64 << 10;
  size_t Dirty = isOverwritten() ? ChannelSize : RecordsOffset + usedSize();
  if (Dirty > KeptResident)
    File.discard(KeptResident, ChannelSize - KeptResident);
  memset(Start, 0, std::min(Dirty, KeptResident));
  header().ToolVersion = Version;
  header().Config = Config;
}

void Channel::setNotifyPipe(const NotifyPipe &Notifier) {
  snprintf(header().NotifyPath, sizeof header().NotifyPath, "%s",
           Notifier.path().c_str());
}

void Channel::setRules(const std::string &Packed) {
  if (Packed.size() > ChannelSize - PlanOffset)
    fail("the plan takes more than {} MB", (ChannelSize - PlanOffset) >> 20);
  Packed.copy(Start + PlanOffset, Packed.size());
}

void Channel::setForkQueue(const std::vector<ForkPoint> &Points) {
  header().Forking.QueueSize = Points.size();
  std::copy(Points.begin(), Points.end(),
            reinterpret_cast<ForkPoint *>(Start + PlanOffset));
}

void Channel::readForkQueue(std::vector<ForkPoint> &Points) {
  const auto *Written = reinterpret_cast<ForkPoint *>(Start + PlanOffset);
  for (size_t Index = 0; Index < Points.size(); ++Index)
    Points[Index].Refused = Written[Index].Refused;
  File.discard(PlanOffset, ChannelSize - PlanOffset);
}

void Channel::answer(ForkReply Reply, bool NextIsPersistent) {
  Header &Shared = header();
  size_t Kept = std::min<uint64_t>(Shared.Forking.UsedBefore, usedSize());
  memset(Start + RecordsOffset + Kept, 0, usedSize() - Kept);
  Shared.Used = Kept;
  Shared.LaterCalls = 0;
  Shared.Config.Persistent = NextIsPersistent;
  Shared.Forking.Reply = Reply;
  wakeWaiter(&Shared.Forking.Reply);
}

std::string Channel::traceLog() const {
  uint64_t Written = header().LogWritten;
  std::string_view Ring(Start + PlanOffset, LogRingSize);
  if (Written <= LogRingSize)
    return std::string(Ring.substr(0, Written));
  size_t Oldest = Written % LogRingSize;
  std::string Text(Ring.substr(Oldest));
  Text += Ring.substr(0, Oldest);
  return fmt::format("overthrow: only the last {} MB of the trace are kept\n{}",
                     LogRingSize >> 20, Text.substr(Text.find('\n') + 1));
}

Log Channel::read() const {
  if (uint32_t Foreign = header().ForeignVersion; Foreign && !isOverwritten())
    fail("the program was linked with another release of Overthrow (protocol "
         "{}, not {}); link it again",
         Foreign, Version);
  Log Result = parseRecords({Start + RecordsOffset, usedSize()});
  Result.LaterCalls = header().LaterCalls;
  Result.Damaged |= isOverwritten() || header().Used > Capacity;
  return Result;
}

} // namespace ot
