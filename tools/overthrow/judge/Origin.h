#ifndef OT_JUDGE_ORIGIN_H
#define OT_JUDGE_ORIGIN_H

#include "report/Report.h"

namespace ot {

/// Ties a block, descriptor or lock that was left behind to the failed call
/// whose stack has most in common with the one that acquired it.
struct Origin {
  /// `Decisive` is as in BlameCase.
  Origin(Stack Acquired, const std::vector<FailedCall> &Failures,
         size_t Decisive = 0);
  /// For a block from before the failure: the owner becomes the innermost call
  /// that was under way at both moments.
  void moveToSharedCall(const std::vector<FailedCall> &Failures);

  Stack Acquisition;
  /// From the frame that kept it, past any wrappers.
  Stack Owner;
  /// From the owner's call that led to the failure.
  Stack ErrorPathStart;
  /// Whether that is the failed call itself, which a finding shows anyway.
  bool StartsAtFailure = true;
  size_t Failure = 0;

private:
  void findPathStart(const Stack &Later);
};

} // namespace ot

#endif
