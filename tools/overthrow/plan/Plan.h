// A plan as the runtime takes it: checked, and with every value in one form.
#ifndef OT_PLAN_PLAN_H
#define OT_PLAN_PLAN_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ot {

struct PlanElement {
  std::string Name;
  std::string Text = {};
  /// Zero for what came from the command line.
  unsigned Line = 0;
  std::vector<PlanElement> Children = {};
};

struct PlanTrigger {
  std::string Class;
  /// The <args> element. Its Text is its whole XML, for LFI's triggers. The
  /// Text of each descendant is that element's content, trimmed.
  PlanElement Arguments;
  unsigned Line = 0;
};

struct PlanFunction {
  /// The function that is really intercepted.
  std::string Name;
  std::optional<int64_t> Result = {};
  std::optional<int> Errno = {};
  std::optional<unsigned> Argc = {};
  /// Whether a read or write moves fewer bytes (at most Result) and does not
  /// fail.
  bool Short = false;
  /// Indexes into Plan::Triggers.
  std::vector<size_t> Triggers = {};
  unsigned Line = 0;
};

struct Plan {
  /// For messages.
  std::string Path;
  std::vector<PlanTrigger> Triggers;
  std::vector<PlanFunction> Functions;
};

/// What --plan and --fail have given.
struct PlanChoice {
  std::string Path;
  std::vector<std::string> ShortForms;

  bool empty() const { return Path.empty() && ShortForms.empty(); }
  Plan read() const;
};

/// Serializes the plan for the runtime: its elements, then their strings. Sets
/// `Elements` to their number.
std::string packPlan(const Plan &Given, uint64_t &Elements);

/// How many numbers one `call=N-M` may stand for.
inline constexpr uint64_t WidestCallRange = 10000;

/// Adds the function and the triggers that NAME[,KEY=VALUE...] describes.
void addShortForm(Plan &Into, const std::string &Text);

/// Fails with "FILE:LINE: ...". Classes, their arguments and the functions'
/// names are left for the runtime to check.
Plan readPlan(const std::string &Path);

} // namespace ot

#endif
