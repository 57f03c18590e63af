#ifndef OT_SWEEP_OPTIONS_H
#define OT_SWEEP_OPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace ot {

enum class PointChoice { Default, All };
enum class Failures { Both, Once, Persistent };

struct SweepOptions {
  std::vector<std::string> Command;
  PointChoice Points = PointChoice::Default;
  Failures Modes = Failures::Both;
  /// Zero for as many as fit the machine.
  unsigned Jobs = 0;
  std::optional<double> Timeout;
  std::string JsonPath;
};

} // namespace ot

#endif
