// Decides whether a fault in a test program is the test's or the library's. The
// rules see only a FaultInTest.
#ifndef OT_JUDGE_RESPONSIBILITY_H
#define OT_JUDGE_RESPONSIBILITY_H

#include "judge/Fault.h"

namespace ot {

/// How the failure came back to the test.
enum class Handover {
  /// The fault came first.
  NotYet,
  Exception,
  Null,
  /// The call returned something else, and may or may not have said so.
  Other,
  /// It returned an object, which may hold an error.
  Object,
  /// It evidently dropped the failure, or returned what it usually does.
  Concealed,
};

struct FaultInTest {
  Kind What;
  Symptom Seen;
  const Stack &Where;
  /// The stack of the first failed call.
  const Stack &Failure;
  Handover How;
  bool IsInLaterTest = false;
  /// Whether more calls failed after that one had come back.
  bool HasLaterFailures = false;
};

struct Responsibility {
  bool IsTests;
  std::string_view Rule;
};

/// Applies the first rule of the table that has an answer.
Responsibility assignFault(const FaultInTest &Case);

/// As things stood after that many incidents.
Handover handoverOf(Evidence &Case, size_t Incidents = SIZE_MAX);

/// Whether the failure came in a call that was to set an object up.
bool failsInSetUp(const Stack &Failure);

/// For any fault but a lost block.
bool isTestsFault(Evidence &Case, const Fault &Bug);

} // namespace ot

#endif
