// What C++17 lacks for matching arguments.
#ifndef OVERTHROW_TOOLS_WRAPPER_TEXT_H
#define OVERTHROW_TOOLS_WRAPPER_TEXT_H

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace ot {

inline bool startsWith(std::string_view Text, std::string_view Prefix) {
  return Text.substr(0, Prefix.size()) == Prefix;
}

inline bool isOneOf(std::string_view Text,
                    std::initializer_list<std::string_view> Choices) {
  return std::find(Choices.begin(), Choices.end(), Text) != Choices.end();
}

} // namespace ot

#endif
