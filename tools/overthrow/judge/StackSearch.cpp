#include "judge/StackSearch.h"

#include "overthrow/flows.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

using Position = Stack::const_iterator;

static Position nextUsers(Position From, const Stack &Frames) {
  return std::find_if(From, Frames.end(),
                      [](const Frame &Each) { return Each.IsUsers; });
}

/// Goes outwards for as long as `GoesOn` says so and there is a user's frame,
/// but never from the code under test into a test.
template <typename Test> static Stack climb(const Stack &Frames, Test GoesOn) {
  auto At = nextUsers(Frames.begin(), Frames);
  if (At == Frames.end())
    return Frames;
  for (Position Next; GoesOn(At) &&
                      (Next = nextUsers(At + 1, Frames)) != Frames.end() &&
                      Next->IsTest <= At->IsTest;)
    At = Next;
  return {At, Frames.end()};
}

/// Where `Other` is in the same call of this frame's function. Recursion may
/// have been folded out of `Frames`.
template <typename Test>
static Position findTwin(Position At, const Stack &Frames, const Stack &Other,
                         Test Accepts) {
  for (auto Twin = Other.begin(); Twin != Other.end(); ++Twin)
    if (Twin->isSameFunction(*At) && Accepts(*Twin) &&
        std::all_of(At + 1, Frames.end(), [&](const Frame &Caller) {
          return std::any_of(Twin + 1, Other.end(), [&](const Frame &Each) {
            return Each.isSameCall(Caller);
          });
        }))
      return Twin;
  return Other.end();
}

/// Whether `Other` is in that call at a later line.
static bool hasMovedOn(Position At, const Stack &Frames, const Stack &Other) {
  return findTwin(At, Frames, Other, [&](const Frame &Twin) {
           return !Twin.isSameCall(*At);
         }) != Other.end();
}

Stack stillUnderWay(const Stack &Frames, const Stack &Later) {
  return climb(Frames, [&](Position At) {
    return findTwin(At, Frames, Later, [](const Frame &) { return true; }) ==
           Later.end();
  });
}

const Frame *frameInSameCall(const Stack &Frames, const Stack &Call) {
  for (auto At = Frames.begin(); At != Frames.end(); ++At)
    if (findTwin(At, Frames, Call, [](const Frame &) { return true; }) ==
        Call.begin())
      return &*At;
  return nullptr;
}

Stack testsCall(const Stack &Frames) {
  auto Tested =
      std::find_if(Frames.begin(), Frames.end(), [](const Frame &Each) {
        return Each.IsUsers && !Each.IsTest;
      });
  return {std::find_if(Tested == Frames.end() ? Frames.begin() : Tested,
                       Frames.end(),
                       [](const Frame &Each) { return Each.IsTest; }),
          Frames.end()};
}

bool isInSameTestCall(const Stack &A, const Stack &B) {
  Stack First = testsCall(A), Second = testsCall(B);
  return !First.empty() && First.size() < A.size() &&
         findTwin(
             First.begin(), First, Second,
             [&](const Frame &Twin) { // The calls in a macro such as assert
                                      // have one line and column.
               return Twin.isSameCall(First[0]) &&
                      Twin.Offset == First[0].Offset;
             }) == Second.begin() &&
         !Second.empty();
}

Stack ownerOf(const Stack &Acquisition, const Stack &Later) {
  return climb(Acquisition, [&](Position At) {
    return (At->Flows & __ot::Returned) && !hasMovedOn(At, Acquisition, Later);
  });
}

Stack callerBehindWrappers(const Stack &Frames) {
  return climb(Frames,
               [](Position At) { return At->Flows & __ot::PassesArgument; });
}

bool passesFailureOn(const Frame &At) {
  return At.Flows & (__ot::Returned | __ot::Reported);
}

bool isDropped(const Frame &At) {
  return (At.Flows & __ot::Dropped) &&
         !(At.Flows & (__ot::Returned | __ot::Checked));
}

// Only a nothrow operator has its result checked.
bool throws(const FailedCall &Failed) {
  const Frame *At = firstUsersFrame(Failed.Frames);
  return Failed.Throws ||
         (startsWith(Failed.Call, "operator") &&
          !(At == Failed.Frames.data() && At && (At->Flows & __ot::Checked)));
}

Stack dropSiteOf(const FailedCall &Failed) {
  const Stack &Frames = Failed.Frames;
  if (!throws(Failed)) {
    Stack Chosen =
        climb(Frames, [](Position At) { return passesFailureOn(*At); });
    // If every frame seems to pass it on, one of them does so wrongly.
    return Chosen.empty() || passesFailureOn(Chosen[0]) ? ownerOf(Frames)
                                                        : Chosen;
  }
  // A stream catches what its buffer throws.
  bool InStream = std::any_of(Frames.begin(), nextUsers(Frames.begin(), Frames),
                              [](const Frame &Each) {
                                return contains(Each.Function, "stream") ||
                                       contains(Each.Function, "stringbuf") ||
                                       Each.Function == "std::getline";
                              });
  Stack Chosen = climb(Frames, [&](Position At) {
    return !InStream && !(At->Flows & __ot::Caught);
  });
  return InStream || (!Chosen.empty() && (Chosen[0].Flows & __ot::Caught))
             ? Chosen
             : ownerOf(Frames);
}

Stack uncheckedCall(const FailedCall &Failed, const Stack &Fault) {
  if (throws(Failed))
    return {};
  const Stack &Frames = Failed.Frames;
  Stack Chosen = climb(Frames, [&](Position At) {
    return passesFailureOn(*At) && !hasMovedOn(At, Frames, Fault);
  });
  if (Chosen.empty() || (Chosen[0].Flows & __ot::Checked))
    return {};
  bool UsedAtOnce = (Chosen[0].Flows & __ot::Returned) &&
                    hasMovedOn(Chosen.begin(), Chosen, Fault);
  return isDropped(Chosen[0]) || UsedAtOnce ? Chosen : Stack();
}

Stack firstShared(const Stack &Frames, const Stack &Other) {
  auto Found =
      std::find_if(Frames.begin(), Frames.end(), [&](const Frame &Each) {
        return Each.IsUsers &&
               std::any_of(Other.begin(), Other.end(), [&](const Frame &Twin) {
                 return Twin.isSameFunction(Each);
               });
      });
  return {Found, Frames.end()};
}

Stack byCall(const Stack &Chosen) {
  const Frame *At = firstUsersFrame(Chosen);
  return At ? Stack{*At} : Stack();
}

Stack byFunction(const Stack &Chosen) {
  Stack Cause = byCall(Chosen);
  for (Frame &Each : Cause)
    if (!Each.Function.empty())
      Each.Offset = Each.Line = Each.Column = 0;
  return Cause;
}

} // namespace ot
