// The one matcher of patterns. It neither allocates nor throws.
#ifndef OVERTHROW_INTERNAL_GLOB_H
#define OVERTHROW_INTERNAL_GLOB_H

#include <string_view>

namespace __ot {

/// Each adds to the one before. Other bytes stand for themselves.
enum class GlobSyntax {
  /// `*` is any text, slashes included.
  Stars,
  /// `?` is any byte.
  Wildcards,
  /// `[a-z]` and `[!a-z]` are sets, and a backslash quotes the next byte.
  Shell,
};

/// The length of the item at `At`, no star, if it matches the byte; else zero.
inline size_t matchGlobItem(std::string_view Glob, size_t At,
                            unsigned char Byte, GlobSyntax Syntax) {
  auto ByteAt = [&](size_t I) { return static_cast<unsigned char>(Glob[I]); };
  if (Syntax == GlobSyntax::Shell && At + 1 < Glob.size()) {
    if (Glob[At] == '\\')
      return ByteAt(At + 1) == Byte ? 2 : 0;
    bool IsNegated = Glob[At + 1] == '!' || Glob[At + 1] == '^';
    size_t First = At + 1 + IsNegated;
    // A bracket that comes first is a member, so `operator[]` holds no set.
    if (size_t End = Glob[At] == '[' ? Glob.find(']', First + 1) : Glob.npos;
        End != Glob.npos) {
      bool IsMember = false;
      for (size_t Low = First, High; Low < End; Low = High + 1) {
        High = Low + 2 < End && Glob[Low + 1] == '-' ? Low + 2 : Low;
        IsMember |= ByteAt(Low) <= Byte && Byte <= ByteAt(High);
      }
      return IsMember != IsNegated ? End + 1 - At : 0;
    }
  }
  return ByteAt(At) == Byte || (Glob[At] == '?' && Syntax != GlobSyntax::Stars);
}

/// Whether the glob matches all of the text.
inline bool matchesGlob(std::string_view Glob, std::string_view Text,
                        GlobSyntax Syntax = GlobSyntax::Wildcards) {
  size_t At = 0, AfterStar = 0, Retry = 0;
  for (size_t Read = 0; Read < Text.size();) {
    if (At < Glob.size() && Glob[At] == '*') {
      AfterStar = ++At;
      Retry = Read;
    } else if (size_t Length = At < Glob.size()
                                   ? matchGlobItem(Glob, At, Text[Read], Syntax)
                                   : 0) {
      At += Length;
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
