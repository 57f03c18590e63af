#include "support/Quantities.h"

#include "support/Error.h"
#include "support/Text.h"

#include <map>

namespace ot {

uint64_t parseCount(std::string_view Text, uint64_t Min, uint64_t Max) {
  std::optional<uint64_t> Count = parseNumber(trim(Text));
  if (!Count || *Count < Min || *Count > Max)
    fail("it takes a whole number from {} to {}", Min, Max);
  return *Count;
}

/// Zero unless the text is a decimal number and one of the units.
static double parseWithUnit(std::string_view Text,
                            const std::map<std::string, double> &Units) {
  Text = trim(Text);
  std::string Digits(Text.substr(0, Text.find_first_not_of("0123456789.")));
  auto Unit = Units.find(lowercase(trim(Text.substr(Digits.size()))));
  char *End = nullptr;
  double Number = strtod(Digits.c_str(), &End);
  return Unit == Units.end() || *End ? 0 : Number * Unit->second;
}

double parseSeconds(std::string_view Text) {
  constexpr double Year = 365 * 24 * 3600;
  double Seconds = parseWithUnit(Text, {{"", 1},
                                        {"ms", 1e-3},
                                        {"s", 1},
                                        {"sec", 1},
                                        {"m", 60},
                                        {"min", 60},
                                        {"h", 3600}});
  if (Seconds <= 0 || Seconds > Year)
    fail(
        "it takes a time above zero and up to a year, such as 30, 1.5s, 500ms, "
        "10m or 2h");
  return Seconds;
}

uint64_t parseMegabytes(std::string_view Text) {
  constexpr double Max = 1 << 30;
  double Megabytes = parseWithUnit(Text, {{"", 1},
                                          {"m", 1},
                                          {"mb", 1},
                                          {"mi", 1},
                                          {"mib", 1},
                                          {"g", 1024},
                                          {"gb", 1024},
                                          {"gi", 1024},
                                          {"gib", 1024}});
  if (Megabytes < 1 || Megabytes > Max)
    fail("it takes from 1 to {:.0f} megabytes, such as 512, 512M or 2G", Max);
  return Megabytes;
}

} // namespace ot
