// Matches the patterns of traces and suppressions, in which brackets and
// backslashes are parts of names. Unlike fnmatch, it never allocates.
#ifndef OVERTHROW_INTERNAL_GLOB_H
#define OVERTHROW_INTERNAL_GLOB_H

#include <string_view>

namespace __ot {

/// Whether the glob matches all of the text. `*` is any text, slashes included.
inline bool matchesGlob(std::string_view Glob, std::string_view Text,
                        char AnyByte = '?') {
  size_t At = 0, AfterStar = 0, Retry = 0;
  for (size_t Read = 0; Read < Text.size();) {
    if (At < Glob.size() && Glob[At] == '*') {
      AfterStar = ++At;
      Retry = Read;
    } else if (At < Glob.size() &&
               (Glob[At] == Text[Read] || Glob[At] == AnyByte)) {
      ++At;
      ++Read;
    } else if (AfterStar) {
      At = AfterStar;
      Read = ++Retry;
    } else {
      return false;
    }
  }
  return Glob.find_first_not_of('*', At) == Glob.npos;
}

} // namespace __ot

#endif
