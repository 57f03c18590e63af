// The policy of a sweep's runs: it says which calls are points, and leaves it
// to trials/ to count them or fail them.
#include "channel/Channel.h"
#include "injection/FailurePolicy.h"
#include "injection/Fallible.h"
#include "injection/PlanPolicy.h"
#include "trials/Points.h"

#include <cerrno>
#include <cstring>

namespace __ot {
namespace {

bool isNamed(const char *Name) {
  size_t Length = strlen(Name);
  for (const char *At = runConfig().Named; (At = strstr(At, Name)); ++At)
    if (At[-1] == ',' && At[Length] == ',')
      return true;
  return false;
}

/// Whether the thread's latest failure is the plan's, which every run has.
__thread bool WasPlanned;

const Failure *applyPlan(const Call &Info) {
  const Failure *Planned = hasPlan() ? plannedFailure(Info) : nullptr;
  if (WasPlanned != (Planned != nullptr))
    WasPlanned = Planned;
  return Planned;
}

class SweepPolicy final : public FailurePolicy {
  const Failure *onAllocation(const Call &Info, Context &Origin,
                              uint64_t) const override {
    if (const Failure *Planned = applyPlan(Info))
      return Planned;
    bool IsPoint = runConfig().Allocations || isNamed(nameOf(Info));
    return IsPoint && pointFails(Info, Origin) ? &UsualFailures[Failure::Error]
                                               : nullptr;
  }

  const Failure *onOwnAllocation(const Call &Info) const override {
    return onAllocation(Info, contextById(contextOf(Info)), 0);
  }

  bool looksAt(const FallibleCall &Row) const override {
    const protocol::RunConfig &Config = runConfig();
    return Row.Kind == CallKind::Allocates || Config.Named[0] ||
           (Config.AllCalls && !Row.isOnlyByName()) || hasPlan();
  }

  /// Each way to fail is a point of its own.
  const Failure *onFallibleCall(const Call &Info,
                                const FallibleCall &Row) const override {
    static constexpr Failure NoMemory{Failure::Error, false, true, 0, ENOMEM};
    if (const Failure *Planned = applyPlan(Info))
      return Planned;
    const protocol::RunConfig &Config = runConfig();
    if (!(Config.AllCalls && !Row.isOnlyByName()) &&
        !(Config.Named[0] && isNamed(Row.Name)))
      return Config.Allocations && Row.Kind == CallKind::Allocates &&
                     pointFails(Info, contextById(contextOf(Info)))
                 ? &NoMemory
                 : nullptr;
    Call Variant = Info;
    for (const Failure &Each : UsualFailures) {
      Variant.Id = inManner(Info.Id, Each.How);
      if ((runConfig().Manners >> Each.How & 1) &&
          canHappen(Row, *Info.Args, Each.How) &&
          pointFails(Variant, contextById(contextOf(Variant))))
        return &Each;
    }
    return nullptr;
  }

  void record(const Call &Info, Context &Origin) const override {
    if (!WasPlanned)
      recordInjection(Info, Origin);
  }
};

constexpr SweepPolicy Instance;

} // namespace

const FailurePolicy *sweepPolicy() { return &Instance; }

} // namespace __ot
