// The time of day and the random bytes that every run of a sweep is given.
// Thread-safe, and keeps errno.
#ifndef OT_TRIALS_START_H
#define OT_TRIALS_START_H

#include <cstddef>
#include <cstdint>
#include <ctime>

namespace __ot {

bool hasFixedStart();

/// Each turns one kind of time into the other, if it is a time of day.
timespec toRunsTime(timespec Real);
timespec toRealDeadline(timespec Deadline);
/// Only the times of what this run has changed are moved.
timespec toRunsFileTime(timespec Real);

/// Takes the time that a process waits for its copies off the run's clock.
class ClockPause {
public:
  ClockPause();
  /// Sets the clock back to where the pause began.
  void rewind() const;

private:
  int64_t Lag, Since;
};

void fillWithRandomBytes(void *Buffer, size_t Size);
/// For /dev/random and /dev/urandom. Returns false if it is another file.
bool readRandomDevice(int Descriptor, void *Buffer, size_t Size);
/// For when a descriptor may have been opened.
void forgetRandomDevices();

} // namespace __ot

#endif
