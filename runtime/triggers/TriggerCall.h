#ifndef OT_TRIGGERS_TRIGGERCALL_H
#define OT_TRIGGERS_TRIGGERCALL_H

#include "core/Call.h"
#include "overthrow/trigger.h"

namespace __ot {

/// A call as triggers see it.
class TriggerCall : public ot_call {
public:
  explicit TriggerCall(const Call &Info);
  TriggerCall(const TriggerCall &) = delete;
  TriggerCall &operator=(const TriggerCall &) = delete;

private:
  static int frameAt(const ot_call *Seen, unsigned Depth, ot_frame *Result);

  const Call &Info;
  ot_value Values[MaxArguments];
  char SiteText[1024];
};

/// Splits a site of runtime_abi.h in place.
ot_frame splitSite(char *Text);

} // namespace __ot

#endif
