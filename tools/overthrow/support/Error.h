#ifndef OT_SUPPORT_ERROR_H
#define OT_SUPPORT_ERROR_H

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace ot {

enum ExitCode : int {
  ExitClean = 0,
  ExitFindings = 1,
  ExitBadSetup = 2,
  ExitIncomplete = 3,
};

/// The command has no error path to try, which in a test suite is no fault.
struct NothingToSweep : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Ends the command with a message for the user, and ExitBadSetup.
template <typename Error = std::runtime_error, typename... Values>
[[noreturn]] void fail(fmt::format_string<Values...> Format, Values &&...All) {
  throw Error(fmt::format(Format, std::forward<Values>(All)...));
}

/// The same, followed by what errno says.
template <typename... Values>
[[noreturn]] void failWithErrno(fmt::format_string<Values...> Format,
                                Values &&...All) {
  int Error = errno;
  throw std::system_error(Error, std::generic_category(),
                          fmt::format(Format, std::forward<Values>(All)...));
}

} // namespace ot

#endif
