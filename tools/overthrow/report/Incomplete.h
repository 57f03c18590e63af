// Why a trial, or a part of a sweep, was not judged in full.
#ifndef OT_REPORT_INCOMPLETE_H
#define OT_REPORT_INCOMPLETE_H

#include "supervisor/Supervisor.h"

#include <tuple>

namespace ot {

/// Wording.cpp has the words for each, in this order.
enum class IncompleteReason {
  Stopped,
  CleanRunStopped,
  RecordsDamaged,
  PointNotReached,
  Signalled,
  OutlivedCommand,
  DaemonKilled,
  EndedUnseen,
  ChecksFellShort,
  CannotUndo,
  TestNotSwept,
  TestsFail,
  FlakyTest,
  NotRepeated,
  TestsLeft,
  TestsMissed,
  ShardsMissing,
  ShardsDisagree,
  /// Read from a stored report, which holds only the words.
  Stored,
};

struct Incomplete {
  IncompleteReason Reason;
  /// What the reason's words leave open, such as the name of a signal.
  std::string Detail = {};
  std::string Test = {};
  Stop Stopped = Stop::None;

  static Incomplete
  stopped(Stop Why, IncompleteReason Reason = IncompleteReason::Stopped) {
    return {Reason, "", "", Why};
  }

  bool operator<(const Incomplete &Other) const {
    return std::tie(Reason, Detail, Test, Stopped) <
           std::tie(Other.Reason, Other.Detail, Other.Test, Other.Stopped);
  }
};

} // namespace ot

#endif
