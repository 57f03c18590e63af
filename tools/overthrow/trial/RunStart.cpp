#include "trial/RunStart.h"

#include "support/Text.h"

#include <ctime>
#include <random>

namespace ot {

protocol::RunStart freshStart() {
  std::random_device Device;
  return {std::uniform_int_distribution<uint64_t>(1)(Device),
          static_cast<uint64_t>(time(nullptr)), true};
}

std::string startName(const protocol::RunStart &Start) {
  return fmt::format("{}-{:x}", Start.Seconds, Start.Seed);
}

std::optional<protocol::RunStart> parseStartName(std::string_view Name) {
  // The years 2001 to 2223, in which the runtime knows a time of day.
  constexpr uint64_t Earliest = 1000000001, Latest = 7999999999;
  std::vector<std::string_view> Parts = split(trim(Name), '-');
  if (Parts.size() != 2)
    return std::nullopt;
  uint64_t Seconds = parseNumber(Parts[0]).value_or(0),
           Seed = parseNumber(Parts[1], 16).value_or(0);
  if (!Seed || Seconds < Earliest || Seconds > Latest)
    return std::nullopt;
  return protocol::RunStart{Seed, Seconds, true};
}

} // namespace ot
