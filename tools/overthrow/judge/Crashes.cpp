#include "judge/Crashes.h"

#include "judge/Blame.h"
#include "support/Text.h"
#include "symbols/SystemCode.h"

#include <algorithm>
#include <csignal>
#include <cstring>

namespace ot {

using Signal = Recorded<protocol::SignalFacts>;

bool isCrashSignal(int Number) {
  return std::count(std::begin(protocol::CrashSignals),
                    std::end(protocol::CrashSignals), Number);
}

std::string signalName(int Number) {
  static const std::map<int, const char *> Names = {
      {SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
      {SIGFPE, "SIGFPE"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"},
      {SIGSYS, "SIGSYS"},   {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"},
      {SIGPIPE, "SIGPIPE"}, {SIGALRM, "SIGALRM"}};
  auto Found = Names.find(Number);
  return Found != Names.end() ? Found->second
                              : fmt::format("signal {}", Number);
}

/// Whether one of the library frames at the top is such a one.
static bool isInside(const Stack &Frames, bool (*Matches)(const Frame &)) {
  for (const Frame &Each : Frames) {
    if (Matches(Each) && (!Each.IsUsers || Each.File.empty()))
      return true;
    if (Each.IsUsers && !Each.File.empty())
      break;
  }
  return false;
}

static bool isPureVirtual(const Frame &Each) {
  return contains(Each.Function, "pure_virtual");
}

/// The frame that called the outermost of the functions at the top that are so
/// named; null if there is none.
static const Frame *callerOf(const Stack &Frames, std::string_view Function) {
  auto Found = std::find_if(Frames.begin(), Frames.end(), [&](const Frame &At) {
    return At.Function == Function;
  });
  return Frames.end() - Found > 1 ? &Found[1] : nullptr;
}

static void judgeTerminate(Incident &Died, const Frame &Caller,
                           const std::string &Said) {
  bool Unhandled = Caller.Function == "__cxa_throw" ||
                   Caller.Function == "__cxa_rethrow" ||
                   Caller.Function == "std::rethrow_exception" ||
                   Caller.Function == "__cxxabiv1::failed_throw";
  // These tell of a bug, not of a lack of memory.
  bool IsLogicError = false;
  for (const char *Type :
       {"std::logic_error", "std::out_of_range", "std::length_error",
        "std::bad_function_call", "std::bad_optional_access",
        "std::bad_variant_access"})
    IsLogicError |= contains(Said, Type);
  Fault &Found = Died.Found;
  Found.What = Kind::Terminate;
  if (Unhandled) {
    Died.OnPurpose = !IsLogicError;
    Found.Summary = "an exception has no handler";
    Found.Where.Before = "it is thrown in";
  } else if (Caller.IsUsers && !Caller.Function.empty()) {
    Died.OnPurpose = true;
    Found.Summary = "the program calls std::terminate";
  } else if (contains(Said, "without an active exception")) {
    Found.Summary = "std::terminate is called, as for a thread never joined";
  } else {
    Found.Summary = "an exception meets noexcept";
    Found.Where.Before = "it cannot leave";
  }
}

static void judgeAbort(Incident &Died, Evidence &Case) {
  Fault &Found = Died.Found;
  const Stack &Frames = Found.Where.Frames;
  Found.Where.Before = "it aborts in";
  Found.Message = Case.Run.Err.ending(2);
  // A stripped static program has only its last words to go by.
  std::string LastLine = Case.Run.Err.ending(1);
  bool Nameless = !callerOf(Frames, "abort");
  if (isInside(Frames, isAssertionHandler) ||
      (Nameless && isAssertionMessage(LastLine))) {
    Found.What = Kind::Assertion;
    Found.Summary = "an assertion fails";
    Found.Where.Before = "it fails in";
    Found.Message = LastLine;
  } else if (isInside(Frames, isPureVirtual)) {
    Found.Summary = "a pure virtual function is called";
  } else if (const Frame *Caller = callerOf(Frames, "std::terminate")) {
    judgeTerminate(Died, *Caller, Found.Message);
  } else {
    Caller = callerOf(Frames, "abort");
    Died.OnPurpose =
        Caller ? !isCLibraryCode(*Caller) : !isCLibraryComplaint(LastLine);
    Found.Summary = Died.OnPurpose
                        ? "the program calls abort"
                        : "the C library detects an error and aborts";
  }
}

/// Which frame of a recursion overflows is chance, so the cause is the first by
/// name of the functions that repeat.
static Stack recursionOf(const Stack &Frames) {
  std::map<std::string, std::vector<Frame>> ByName;
  for (const Frame &Each : Frames)
    if (Each.IsUsers)
      ByName[Each.Function].push_back(Each);
  for (const auto &[Name, Calls] : ByName)
    if (Calls.size() > 2)
      return byFunction(Calls);
  return byFunction(Frames);
}

static void judgeFault(Evidence &Case, Fault &Found, const Signal &Got) {
  constexpr uint64_t Nearby = 64 << 10;
  std::string Name = signalName(Got.Signal);
  Found.Where.Before = "it crashes in";
  if (Got.Pointer == protocol::Pattern::Freed) {
    Found.What = Kind::UseAfterFree;
    Found.Summary = "a pointer that was read from freed memory is used";
    History Block(Case, Got.Incident);
    if (!Block.Freed.empty())
      Found.Cause = byCall(callerBehindWrappers(Block.Freed));
    Block.explain(Found);
  } else if (Got.Pointer == protocol::Pattern::Fresh) {
    Found.Summary =
        fmt::format("a pointer that was never set is used ({})", Name);
  } else if (!Got.IsFault || (Got.Signal != SIGSEGV && Got.Signal != SIGBUS)) {
    Found.Summary =
        fmt::format("{} ({})", Name, lowercase(strsignal(Got.Signal)));
  } else if (Got.Address - Got.StackPointer + Nearby < 2 * Nearby) {
    Found.Summary = "stack overflow";
    Found.Cause = recursionOf(Found.Where.Frames);
  } else {
    // A large block's far end, or MAP_FAILED, is no less unchecked.
    constexpr uint64_t LowAddresses = uint64_t{1} << 32;
    if (Got.Address + Nearby < LowAddresses)
      blameUncheckedCall(Case, Found);
    Found.Summary =
        Got.Address < Nearby
            ? fmt::format("null pointer dereference ({} at address {:#x})",
                          Name, Got.Address)
            : fmt::format("bad memory access ({})", Name);
  }
}

Incident judgeSignal(Evidence &Case, const Signal &Got) {
  Incident Died{Case.faultAt(Got.Where), false, /*EndsProcess=*/true};
  Fault &Found = Died.Found;
  Found.Cause = byCall(callerBehindWrappers(Found.Where.Frames));
  if (Got.Signal == SIGABRT)
    judgeAbort(Died, Case);
  else
    judgeFault(Case, Found, Got);
  // A landing pad has no line of its own.
  if (Found.What == Kind::Terminate)
    Found.Cause = byFunction(Found.Where.Frames);
  if (Found.What == Kind::Assertion)
    Found.Cause = byCall(Found.Where.Frames);
  return Died;
}

Fault unrecordedCrash(Evidence &Case, int Number) {
  Fault Found = Case.faultAt({});
  Found.Summary = fmt::format("the command dies of {}, with no stack recorded",
                              signalName(Number));
  Found.Message = Case.Run.Err.ending(5);
  if (Case.wasInjected())
    Found.Cause = byCall(dropperOf(Case.failedCalls()[Found.Blamed]));
  return Found;
}

} // namespace ot
