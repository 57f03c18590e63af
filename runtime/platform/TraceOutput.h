// Where traces are written. None of these is a cancellation point, and none
// keeps a descriptor, which the program might close or count.
#ifndef OT_PLATFORM_TRACEOUTPUT_H
#define OT_PLATFORM_TRACEOUTPUT_H

#include <cstdint>
#include <string_view>

namespace __ot {

uint64_t monotonicNanoseconds();
void writeToStandardError(std::string_view Text);

/// Gives the file this text, unless a running process has claimed it already.
/// Once, at start. Returns why it cannot, or null.
const char *claimSharedFile(const char *Path, std::string_view Text);
/// Writes over the file's last `Replaced` bytes, in turn with other threads and
/// processes. If it fails, it sets errno, and `Text`'s end ends the file.
bool extendSharedFile(std::string_view Text, size_t Replaced);

} // namespace __ot

#endif
