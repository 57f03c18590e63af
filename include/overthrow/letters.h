// Compares names without regard to case, and whatever the locale.
#ifndef OVERTHROW_LETTERS_H
#define OVERTHROW_LETTERS_H

#include <algorithm>
#include <string_view>

namespace __ot {

inline bool equalsIgnoringCase(std::string_view Left, std::string_view Right) {
  auto Lower = [](char Letter) {
    return Letter >= 'A' && Letter <= 'Z' ? Letter - 'A' + 'a' : Letter;
  };
  return std::equal(Left.begin(), Left.end(), Right.begin(), Right.end(),
                    [&](char A, char B) { return Lower(A) == Lower(B); });
}

} // namespace __ot

#endif
