#include "trial/PointName.h"

#include "support/Text.h"

#include <fmt/format.h>

namespace ot {

std::string pointName(const protocol::Point &Named) {
  return fmt::format("{:x}-{:x}-{}", Named.Process, Named.Context,
                     Named.Occurrence);
}

std::optional<protocol::Point> parsePointName(std::string_view Name) {
  std::vector<std::string_view> Parts = split(trim(Name), '-');
  if (Parts.size() != 3)
    return std::nullopt;
  std::optional<uint64_t> Process = parseNumber(Parts[0], 16),
                          Context = parseNumber(Parts[1], 16),
                          Occurrence = parseNumber(Parts[2]);
  if (!Process || !Context || !Occurrence || !*Occurrence)
    return std::nullopt;
  return protocol::Point{*Process, *Context, *Occurrence};
}

std::string chainName(const protocol::FailureSchedule &Named) {
  std::string Name;
  for (uint32_t I = 0; I < Named.Length; ++I)
    Name += (I ? "+" : "") + pointName(Named.Points[I]);
  return Name;
}

std::optional<protocol::FailureSchedule> parseChainName(std::string_view Name) {
  protocol::FailureSchedule Chain{};
  for (std::string_view Part : split(Name, '+')) {
    std::optional<protocol::Point> Next = parsePointName(Part);
    if (!Next || Chain.Length == protocol::FailureSchedule::Capacity)
      return std::nullopt;
    Chain.Points[Chain.Length++] = *Next;
  }
  return Chain;
}

} // namespace ot
