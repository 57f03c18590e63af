#ifndef OT_SUPPORT_ERROR_H
#define OT_SUPPORT_ERROR_H

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace ot {

/// Ends the command with a message for the user.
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
