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

/// Goes outwards for as long as `GoesOn` says so and there is a user's frame.
template <typename Test> static Stack climb(const Stack &Frames, Test GoesOn) {
  auto At = nextUsers(Frames.begin(), Frames);
  if (At == Frames.end())
    return Frames;
  for (Position Next;
       GoesOn(At) && (Next = nextUsers(At + 1, Frames)) != Frames.end();)
    At = Next;
  return {At, Frames.end()};
}

/// Whether `Other` is in the same call of this frame's function, at a later
/// line.
static bool hasMovedOn(Position At, const Stack &Frames, const Stack &Other) {
  for (auto Twin = Other.begin(); Twin != Other.end(); ++Twin) {
    if (!Twin->isSameFunction(*At) || Twin->isSameCall(*At))
      continue;
    if (At + 1 == Frames.end() || Twin + 1 == Other.end() ||
        At[1].isSameCall(Twin[1]))
      return true;
  }
  return false;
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
  return startsWith(Failed.Call, "operator") &&
         !(At == Failed.Frames.data() && At && (At->Flows & __ot::Checked));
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
