#include "trials/Start.h"

#include "channel/Channel.h"
#include "core/State.h"
#include "overthrow/hash.h"
#include "platform/Clock.h"
#include "platform/Copying.h"
#include "support/Errno.h"

#include <algorithm>
#include <cstring>

namespace __ot {

constexpr int64_t Billion = 1000000000;
/// Timeouts and the readings of the other clocks are far below this, and a
/// deadline that means never is above the next.
constexpr int64_t EarliestDay = Billion, LatestDay = 8 * Billion;
/// A coarse clock, such as that of files, is behind by less than this.
constexpr int64_t Tick = 20000000;

bool hasFixedStart() { return Process.Supervised && runConfig().Start.Seed; }

static bool isTimeOfDay(timespec Time) {
  return EarliestDay < Time.tv_sec && Time.tv_sec < LatestDay &&
         0 <= Time.tv_nsec && Time.tv_nsec < Billion;
}

static int64_t nanoseconds(timespec Time) {
  return Time.tv_sec * Billion + Time.tv_nsec;
}
static timespec asTimespec(int64_t Time) {
  return {Time / Billion, static_cast<long>(Time % Billion)};
}

/// The first reading is the same to the nanosecond, as it is often a seed. It
/// is early in its second, so that the next ones share that.
static int64_t lagAt(int64_t Now) {
  std::atomic<int64_t> &Shared = channel().ClockLag;
  int64_t Lag = Shared;
  if (Lag)
    return Lag;
  int64_t First = Now - (runConfig().Start.Seconds * Billion + Tick + 1234567);
  return Shared.compare_exchange_strong(Lag, First) ? First : Lag;
}

static timespec moved(timespec Real) {
  return asTimespec(nanoseconds(Real) - lagAt(nanoseconds(Real)));
}

timespec toRunsTime(timespec Real) {
  if (!isTimeOfDay(Real))
    return Real;
  if (!channel().UsedStart)
    channel().UsedStart = true;
  return moved(Real);
}

timespec toRealDeadline(timespec Deadline) {
  return isTimeOfDay(Deadline)
             ? asTimespec(nanoseconds(Deadline) + channel().ClockLag)
             : Deadline;
}

timespec toRunsFileTime(timespec Real) {
  if (!isTimeOfDay(Real) || nanoseconds(Real) < channel().BeganAt - Tick ||
      nanoseconds(Real) > nanoseconds(realTimeOfDay()))
    return Real;
  return moved(Real);
}

ClockPause::ClockPause()
    : Lag(channel().ClockLag), Since(Lag ? nanoseconds(realTimeOfDay()) : 0) {}

void ClockPause::rewind() const {
  channel().ClockLag = Lag ? Lag + nanoseconds(realTimeOfDay()) - Since : 0;
}

void fillWithRandomBytes(void *Buffer, size_t Size) {
  static std::atomic<uint64_t> Drawn;
  channel().UsedStart = true;
  // The processes of one command must not draw the same bytes.
  uint64_t Seed = mixHash(runConfig().Start.Seed, processKey());
  for (size_t Done = 0; Done < Size; Done += sizeof Seed) {
    uint64_t Word = mixHash(mixHash(Seed, ++Drawn), Seed);
    memcpy(static_cast<char *>(Buffer) + Done, &Word,
           std::min(sizeof Word, Size - Done));
  }
}

/// A bit for each low descriptor that is known to be another file.
static std::atomic<uint64_t> OtherFiles;

bool readRandomDevice(int Descriptor, void *Buffer, size_t Size) {
  uint64_t Bit =
      Descriptor >= 0 && Descriptor < 64 ? uint64_t{1} << Descriptor : 0;
  if (Descriptor < 0 || (OtherFiles & Bit))
    return false;
  ErrnoSaver SavedErrno;
  ConfinementBypass Bypass;
  if (!isRandomDevice(Descriptor)) {
    OtherFiles |= Bit;
    return false;
  }
  fillWithRandomBytes(Buffer, Size);
  return true;
}

void forgetRandomDevices() {
  if (OtherFiles.load(std::memory_order_relaxed))
    OtherFiles = 0;
}

} // namespace __ot
