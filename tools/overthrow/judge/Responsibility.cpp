#include "judge/Responsibility.h"

#include "judge/StackSearch.h"
#include "overthrow/flows.h"
#include "overthrow/internal/test_paths.h"
#include "support/Text.h"

namespace ot {

static bool isInTest(const FaultInTest &Case) {
  const Frame *At = firstUsersFrame(Case.Where);
  return At && (!At->IsUsers || At->IsTest);
}

static bool isMemoryError(const FaultInTest &Case) {
  return Case.What == Kind::Crash || Case.What == Kind::DoubleFree ||
         Case.What == Kind::InvalidFree || Case.What == Kind::UseAfterFree ||
         Case.What == Kind::MismatchedFree || Case.What == Kind::DoubleClose ||
         Case.What == Kind::HeapBufferOverflow ||
         Case.What == Kind::StackBufferOverflow;
}

/// What a function does when it is handed null.
static bool looksLikeBadArgument(const FaultInTest &Case) {
  return Case.Seen == Symptom::NullPointer || Case.What == Kind::Assertion;
}

/// The name of the function that the test called.
static std::string entryOf(const Stack &Frames) {
  auto Entry =
      std::find_if(Frames.rbegin() + testsCall(Frames).size(), Frames.rend(),
                   [](const Frame &Each) { return Each.IsUsers; });
  return Entry == Frames.rend() ? "" : Entry->Function;
}

static bool hasWord(const std::string &Function,
                    std::initializer_list<const char *> Choices) {
  std::string Words = __ot::wordsOf(Function);
  return std::any_of(Choices.begin(), Choices.end(),
                     [&](const char *Each) { return contains(Words, Each); });
}

static bool cleansUp(const std::string &Function) {
  return contains(Function, "::~") ||
         hasWord(Function, {"free ", " delete ", " destroy ", " close ",
                            " release ", " fini ", " cleanup ", " dispose ",
                            " decref ", " unref ", " deinit "});
}

static bool setsUp(const std::string &Function) {
  return hasWord(Function, {" init", " new ", " create ", " open ", " setup ",
                            " alloc", " make "});
}

bool failsInSetUp(const Stack &Failure) { return setsUp(entryOf(Failure)); }

Responsibility assignFault(const FaultInTest &Case) {
  using C = const FaultInTest &;
  static const struct {
    Responsibility Answer;
    bool (*Applies)(C);
  } Rules[] = {
      {{true, "the test's own check"},
       [](C Case) {
         return !Case.Where.empty() && isInTest(Case) &&
                (!isMemoryError(Case) || firstUsersFrame(Case.Failure)->IsTest);
       }},
      {{false, "before the call returns"},
       [](C Case) { return Case.How == Handover::NotYet; }},
      {{false, "left by the call"},
       [](C Case) {
         return (Case.What == Kind::LockHeld ||
                 Case.What == Kind::DescriptorLeak ||
                 Case.What == Kind::FileLeak || Case.What == Kind::DataLoss) &&
                isInSameTestCall(Case.Where, Case.Failure);
       }},
      {{true, "in the test"}, isInTest},
      {{false, "a deadlock in the library"},
       [](C Case) { return Case.Seen == Symptom::Deadlock; }},
      {{false, "after an exception"},
       [](C Case) {
         return Case.How == Handover::Exception &&
                (isMemoryError(Case) || Case.What == Kind::Terminate ||
                 Case.What == Kind::Assertion);
       }},
      {{true, "after further failures"},
       [](C Case) { return Case.HasLaterFailures; }},
      {{false, "concealed"},
       [](C Case) {
         return Case.How == Handover::Concealed &&
                Case.Seen != Symptom::LeftBehind;
       }},
      {{true, "the test goes on"},
       [](C Case) {
         return !isMemoryError(Case) && Case.What != Kind::Assertion;
       }},
      // A test may keep its null for the next, but not for the same function.
      {{false, "in a later test"},
       [](C Case) {
         return Case.IsInLaterTest &&
                (Case.How != Handover::Null || !looksLikeBadArgument(Case) ||
                 entryOf(Case.Where) == entryOf(Case.Failure));
       }},
      {{false, "in the object that was returned"},
       [](C Case) {
         return Case.How == Handover::Object && !looksLikeBadArgument(Case);
       }},
      {{true, "the null is passed on"},
       [](C Case) {
         return Case.How == Handover::Null && looksLikeBadArgument(Case);
       }},
      // A test that had heeded the failure would have made the same call.
      {{false, "in the clean-up"},
       [](C Case) {
         return cleansUp(entryOf(Case.Where)) &&
                (Case.How == Handover::Object ||
                 (!failsInSetUp(Case.Failure) &&
                  !(looksLikeBadArgument(Case) &&
                    isDropped(testsCall(Case.Failure)[0]))));
       }},
      {{true, "the failure is ignored"},
       [](C Case) { return isDropped(testsCall(Case.Failure)[0]); }},
      {{true, "a later null is passed on"},
       [](C Case) {
         std::string Entry = entryOf(Case.Where);
         return looksLikeBadArgument(Case) && !cleansUp(Entry) &&
                Entry != entryOf(Case.Failure);
       }},
  };
  for (const auto &Each : Rules)
    if (Each.Applies(Case))
      return Each.Answer;
  return {false, "damage that was left"};
}

Handover handoverOf(Evidence &Case, size_t Incidents) {
  const std::optional<RecordedReturn> &Return = Case.Failures.Return;
  const FailedCall &First = Case.failedCalls()[0];
  Stack Call = testsCall(First.Frames);
  if (!Return || Incidents < Return->Incidents || Call.empty())
    return Handover::NotYet;
  if (Return->Threw)
    return Handover::Exception;
  uint16_t Flows = Call[0].Flows;
  if (Flows & __ot::GivesPointer && !Return->Value)
    return Handover::Null;
  bool HasResult = Flows & (__ot::Returned | __ot::Checked | __ot::Dropped);
  // The calls in one macro have their flows in common, so the value has a say.
  bool IsObject =
      (Flows & __ot::GivesPointer) && Return->Value > UINT16_MAX &&
      !protocol::isErrorPointer(static_cast<int32_t>(Return->Value));
  if (HasResult && !IsObject && static_cast<int32_t>(Return->Value) < 0)
    return Handover::Other;
  if (HasResult && !(Flows & __ot::GivesPointer) && Case.UsualResult &&
      static_cast<uint32_t>(*Case.UsualResult) ==
          static_cast<uint32_t>(Return->Value))
    return Handover::Concealed;
  Stack Site = dropSiteOf(First);
  // The test is given its object, and nothing has made a note of the failure.
  return !Site.empty() && !Site[0].IsTest && !throws(First) &&
                 (isDropped(Site[0]) ||
                  (IsObject && (Site[0].Flows & __ot::Swallowed) &&
                   !passesFailureOn(Site[0])))
             ? Handover::Concealed
         : IsObject ? Handover::Object
                    : Handover::Other;
}

bool isTestsFault(Evidence &Case, const Fault &Bug) {
  if (!Case.SparesTests || Bug.What == Kind::Leak)
    return Bug.IsTests;
  // What goes wrong with nothing failed is the suite's own business.
  if (!Case.wasInjected())
    return true;
  const FailedCall &First = Case.failedCalls()[0];
  const Stack &Where = Bug.Where.Frames;
  if (testsCall(First.Frames).empty())
    return !Where.empty() && firstUsersFrame(Where)->IsTest;
  const ProcessLog &Process = Case.Failures;
  Handover How = handoverOf(Case, Bug.EarlierIncidents);
  // No trap has seen the call end, but the stack shows that it has.
  if (How == Handover::NotYet && !Process.Return &&
      ((Bug.EarlierIncidents == SIZE_MAX && Bug.What != Kind::Hang) ||
       (!testsCall(Where).empty() && !isInSameTestCall(Where, First.Frames))))
    How = throws(First) ? Handover::Exception : Handover::Null;
  return assignFault({Bug.What, Bug.Seen, Where, First.Frames, How,
                      Process.TestEnd &&
                          Bug.EarlierIncidents >= Process.TestEnd->Incidents,
                      Process.Return && Process.Injections.size() >
                                            Process.Return->Injections})
      .IsTests;
}

} // namespace ot
