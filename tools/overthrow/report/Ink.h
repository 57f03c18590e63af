#ifndef OT_REPORT_INK_H
#define OT_REPORT_INK_H

#include <fmt/format.h>
#include <string>

namespace ot {

enum Ink { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

/// Text for a terminal, built line by line.
class Lines {
public:
  explicit Lines(bool Colour) : Colour(Colour) {}

  std::string take() { return std::move(Text); }

  template <typename... Values>
  void line(fmt::format_string<Values...> Format, Values &&...All) {
    Text += fmt::format(Format, std::forward<Values>(All)...) + "\n";
  }

  std::string paint(Ink With, std::string_view Words) const {
    return Colour ? fmt::format("\033[{}m{}\033[0m", int{With}, Words)
                  : std::string(Words);
  }

private:
  bool Colour;
  std::string Text;
};

} // namespace ot

#endif
