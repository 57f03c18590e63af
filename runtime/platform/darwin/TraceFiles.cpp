#include "platform/TraceOutput.h"

#include <cerrno>

namespace __ot {

const char *claimSharedFile(const char *, std::string_view) {
  return "traces go only to standard error on this system";
}

bool extendSharedFile(std::string_view, size_t) {
  errno = ENOTSUP;
  return false;
}

} // namespace __ot
