// How a process ended. A status is as wait gives it or, on Windows, the exit
// code, of which those for exceptions stand for the signals that Linux sends.
#ifndef OT_SUPPORT_STATUS_H
#define OT_SUPPORT_STATUS_H

#include <string>

namespace ot {

/// Zero if it exited.
int signalOf(int Status);
/// For a process that exited.
int exitCodeOf(int Status);
/// As a shell would give it.
inline int statusOf(int Status) {
  return signalOf(Status) ? 128 + signalOf(Status) : exitCodeOf(Status);
}

bool isCrashSignal(int Signal);
/// Such as "SIGSEGV".
std::string signalName(int Signal);
/// Such as "Segmentation fault".
std::string describeSignal(int Signal);

} // namespace ot

#endif
