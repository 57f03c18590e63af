// The memory limit, and the shares that follow from it.
#ifndef OT_GOVERNOR_BUDGET_H
#define OT_GOVERNOR_BUDGET_H

#include "governor/Machine.h"

namespace ot {

inline constexpr const char *LimitVariable = "OT_MEMORY_LIMIT_MB";
inline constexpr const char *TargetVariable = "OT_TARGET_MEMORY_MB";
inline constexpr const char *EngineVariable = "OT_ENGINE_MEMORY_MB";

/// What the user asked for on the command line.
struct Limits {
  std::optional<uint64_t> MemoryMb, TargetMb, EngineMb;
  std::optional<double> Seconds;
};

struct Budget {
  /// Fails on a variable with a bad value.
  explicit Budget(const Limits &Asked);

  std::optional<uint64_t> LimitMb;
  /// An option, a variable, a control group's file, or "none".
  std::string Source = "none";
  /// For each instrumented process, and for a command that caps itself.
  std::optional<uint64_t> TargetMb, EngineMb;
  /// The cgroups whose usage is watched; none if the user set the limit.
  std::vector<MemoryGroup> Groups;
};

} // namespace ot

#endif
