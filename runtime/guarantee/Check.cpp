// Fails each of an operation's allocations in turn, and judges the object.

#include "guarantee/Verdict.h"
#include "injection/Activation.h"
#include "support/Errno.h"

#include <algorithm>
#include <new>
#include <utility>

namespace __ot {
namespace {

/// The work grows with the square of the count.
constexpr uint32_t MaxAllocations = 10000;

/// One of the user's objects, or null.
class Object {
public:
  explicit Object(const ot_guarantee &Subject)
      : Subject(Subject), Address(Subject.make(Subject.data)) {}
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;
  ~Object() {
    if (Address)
      Subject.destroy(Address, Subject.data);
  }
  operator void *() const { return Address; }

private:
  const ot_guarantee &Subject;
  void *Address;
};

/// It lives in the runtime's storage, as a test may leave it by a longjmp.
class GuaranteeCheck {
public:
  GuaranteeCheck(const ot_guarantee &Subject, ot_guarantee_result &Result)
      : Subject(Subject), Result(Result), Text(Result) {}

  /// Stacks are cut at this class's frames.
  OT_NOINLINE bool run() {
    const FailurePolicy *Outer = std::exchange(ThisThread.Policy, &Policy);
    bool Passed = explore();
    ThisThread.Policy = Outer;
    return Passed;
  }

private:
  bool explore() {
    // The first run sets up whatever is made on first use.
    if (!isRepeatable() || !tryWithoutLeak(0))
      return false;
    const AllocationCounts Usual = Reached;
    if (Usual.Failable > MaxAllocations) {
      Text.addLine(
          "The operation makes %u allocations, and a check takes at most %u.",
          Usual.Failable, MaxAllocations);
      return false;
    }
    for (uint32_t Number = 1; Number <= Usual.Failable; ++Number)
      if (!tryFailing(Number, Usual.Failable))
        return false;
    if (Process.LostTrack)
      return fault("The check is incomplete, as memory really ran out.");
    if (Usual.Unfailable && !Result.failures)
      return fault("The check is incomplete, as only code that is not "
                   "instrumented allocates. Build that with Overthrow too.");
    Text.addSuccess(Subject.equals, Usual.Unfailable);
    return true;
  }

  /// Once, and then with the allocations of its error path too, if it has any.
  bool tryFailing(uint32_t Number, uint32_t Count) {
    // The shortage ends, so that an operation that retries does.
    constexpr uint32_t LongShortage = 1000;
    LaterFailures = 0;
    bool Passed = tryWithoutLeak(Number);
    Result.failures += Reached.Failable >= Number;
    if (Passed && Reached.Failable > Number) {
      LaterFailures = LongShortage;
      Passed = tryWithoutLeak(Number);
    }
    if (!Passed && Reached.Failable >= Number)
      Text.addFailure(Number, Count, LaterFailures, Policy.failed());
    return Passed;
  }

  /// A fresh object stands in for the former self, which need not be copyable.
  bool isRepeatable() {
    if (!Subject.equals)
      return true;
    Object First(Subject), Second(Subject);
    if (!First || !Second)
      return fault("The object could not be made.");
    if (!areEqual(First, Second))
      return fault("Two fresh objects are not equal, so the strong guarantee "
                   "cannot be checked.",
                   First, Second);
    HasOneOutcome =
        operate(First) && operate(Second) && areEqual(First, Second);
    return true;
  }

  /// A cache is filled once, and the text of the last error is replaced. So
  /// only what a repeat leaves, and a further one does not release, is lost.
  bool tryWithoutLeak(uint32_t Number) {
    for (unsigned Turn = 0; Turn != 3; ++Turn) {
      if (Turn != 2)
        Numbers.clear();
      Policy.Listed = Turn != 2 ? &Numbers : nullptr;
      bool Passed = tryOnce(Number);
      Policy.Listed = nullptr;
      if (!Passed || !survivorsOf(Numbers).Blocks)
        return Passed;
    }
    Text.addLeak(survivorsOf(Numbers));
    if (!Number)
      Text.addLine("  though no allocation fails");
    return false;
  }

  bool tryOnce(uint32_t Number) {
    Reached = {};
    Object Tried(Subject);
    if (!Tried)
      return fault("The object could not be made.");
    bool Succeeded = operate(Tried, Number);
    Reached = Policy.disarm();
    if (!Number || Reached.Failable < Number)
      return !Succeeded
                 ? fault("The operation fails though no allocation does.")
                 : holds(Tried) || fault("The invariant does not hold though "
                                         "no allocation fails.",
                                         nullptr, Tried);
    if (!holds(Tried))
      return fault("The invariant does not hold.", nullptr, Tried);
    if (Succeeded)
      return hasOutcome(Tried, "The operation reports success, but the object "
                               "is not as success leaves it.");
    if (Subject.equals) {
      Object Former(Subject);
      if (!Former)
        return fault("The object could not be made.");
      if (!areEqual(Former, Tried))
        return fault("The failed operation has changed the object.", Former,
                     Tried);
    }
    if (!operate(Tried))
      return fault("The operation fails again when there is memory.", nullptr,
                   Tried);
    if (!holds(Tried))
      return fault(
          "The invariant does not hold once the operation is repeated.",
          nullptr, Tried);
    return hasOutcome(Tried, "Once the operation is repeated, the object is "
                             "not as success leaves it.");
  }

  bool hasOutcome(void *Tried, const char *Otherwise) {
    if (!HasOneOutcome)
      return true;
    Object Usual(Subject);
    if (!Usual || !operate(Usual))
      return fault(
          "The operation fails on a fresh object when there is memory.");
    return areEqual(Usual, Tried) || fault(Otherwise, Usual, Tried);
  }

  bool operate(void *Target, uint32_t Number = 0) {
    Policy.aim(Number, LaterFailures);
    int Status = Subject.operate(Target, Subject.data);
    Policy.disarm();
    return Status == 0;
  }

  /// What a test's assertions allocate is not the object's.
  template <typename Question> bool ask(Question Asked) {
    BlockNumbers *Listed = std::exchange(Policy.Listed, nullptr);
    bool Answer = Asked();
    Policy.Listed = Listed;
    return Answer;
  }

  bool holds(void *Target) {
    return !Subject.holds ||
           ask([&] { return Subject.holds(Target, Subject.data); });
  }

  bool areEqual(void *First, void *Second) {
    return ask([&] { return Subject.equals(First, Second, Subject.data); });
  }

  bool fault(const char *Sentence, void *Expected = nullptr,
             void *Found = nullptr) {
    Text.addLine("%s", Sentence);
    if (!Found || !Subject.describe)
      return false;
    // The last byte stays zero whatever is written.
    Subject.describe(Found, FoundText, sizeof FoundText - 1, Subject.data);
    if (Expected) {
      Subject.describe(Expected, ExpectedText, sizeof ExpectedText - 1,
                       Subject.data);
      Text.addDifference(ExpectedText, FoundText);
    } else if (*FoundText) {
      Text.addLine("  the object is: %.400s", FoundText);
    }
    return false;
  }

  const ot_guarantee &Subject;
  ot_guarantee_result &Result;
  Verdict Text;
  GuaranteePolicy Policy;
  ScopedArray<uint32_t> Numbers;
  /// The operation's allocations in the latest trial.
  AllocationCounts Reached{};
  uint32_t LaterFailures = 0;
  /// Whether success always leaves equal objects.
  bool HasOneOutcome = false;
  char ExpectedText[65536] = "", FoundText[65536] = "";
};

} // namespace
} // namespace __ot

int ot_explore_guarantee(const ot_guarantee *Subject,
                         ot_guarantee_result *Result) {
  using namespace __ot;
  ErrnoSaver SavedErrno;
  void *Room = mapStorage(sizeof(GuaranteeCheck));
  if (Room && beginAccounting()) {
    auto *Check = new (Room) GuaranteeCheck(*Subject, *Result);
    Result->passed = Check->run();
    Check->~GuaranteeCheck();
    endAccounting();
  } else {
    Verdict(*Result).addLine("The check cannot start: memory has run out, or "
                             "libc has not started yet.");
  }
  if (Room)
    unmapStorage(Room, sizeof(GuaranteeCheck));
  return 1;
}
