#include "trace/ErrorPath.h"

#include "channel/Channel.h"
#include "options/Features.h"
#include "platform/Copying.h"

namespace __ot {

using protocol::Step;

__thread uint16_t ThreadFailures;
static __thread uint64_t ThreadNumber;

void beginErrorPath() {
  static std::atomic<uint64_t> Threads;
  if (!isOn(Feature::Trace))
    return;
  if (!ThreadNumber)
    ThreadNumber = ++Threads;
  appendRecord(
      protocol::StepFacts{Step::Failure, 0, ThreadNumber, ThreadFailures++});
}

void extendErrorPath(Step What, uint64_t Value, ot_site Site,
                     uint16_t Earlier) {
  constexpr unsigned MaxSteps = 4096;
  static std::atomic<unsigned> Steps;
  static __thread bool IsCut;
  if (Earlier >= ThreadFailures || IsCut || !isAnnouncedProcess())
    return;
  IsCut = ++Steps > MaxSteps;
  // Addresses differ from run to run, and reports should not.
  if (What == Step::Pointer && !protocol::isErrorPointer(Value))
    Value = 1;
  appendRecord(protocol::StepFacts{IsCut ? Step::Cut : What, Value,
                                   ThreadNumber, IsCut ? 0U : Earlier},
               {nullptr, 0, Site});
}

} // namespace __ot
