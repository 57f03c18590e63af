#include "report/Sources.h"

#include "support/Files.h"
#include "support/Text.h"

#include <filesystem>

namespace ot {

std::string_view Sources::line(const Frame &Place) {
  constexpr size_t LargestFile = 64 << 20;
  auto [Entry, IsNew] = Files.try_emplace(Place.File);
  File &Source = Entry->second;
  if (std::error_code Ignored; IsNew && std::filesystem::is_regular_file(
                                            fullPath(Place.File), Ignored)) {
    Source.Text = readFile(fullPath(Place.File), LargestFile).value_or("");
    Source.Lines = split(Source.Text, '\n');
  }
  if (!Place.Line || Place.Line > Source.Lines.size())
    return {};
  std::string_view Line = Source.Lines[Place.Line - 1];
  return Line.substr(0, Line.find_last_not_of(" \t\r") + 1);
}

} // namespace ot
