#include "judge/Incidents.h"

#include "overthrow/internal/exception_codes.h"
#include "support/Status.h"
#include "support/Text.h"
#include "symbols/SystemCode.h"

#include <algorithm>

namespace ot {

using Signal = Recorded<protocol::SignalFacts>;

/// Whether one of the library frames at the top of the stack matches.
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
  return contains(Each.Function, "pure_virtual") ||
         Each.Function == "_purecall";
}

/// Null if the stack has no such function.
static const Frame *callerOf(const Stack &Frames, std::string_view Function) {
  auto Match = std::find_if(Frames.begin(), Frames.end(), [&](const Frame &At) {
    return At.Function == Function;
  });
  return Frames.end() - Match > 1 ? &Match[1] : nullptr;
}

static const Frame *callerOfTerminate(const Stack &Frames) {
  // Microsoft's is a function of the C library's.
  const Frame *Caller = callerOf(Frames, "terminate");
  return Caller && isCLibraryCode(Caller[-1])
             ? Caller
             : callerOf(Frames, "std::terminate");
}

static void judgeTerminate(Incident &Death, const Frame &Caller,
                           const std::string &Said) {
  bool Unhandled = Caller.Function == "__cxa_throw" ||
                   Caller.Function == "__cxa_rethrow" ||
                   Caller.Function == "std::rethrow_exception" ||
                   Caller.Function == "__cxxabiv1::failed_throw" ||
                   callerOf(Death.Bug.Where.Frames, "UnhandledExceptionFilter");
  // These tell of a bug, not of a lack of memory.
  bool IsLogicError = false;
  for (const char *Type :
       {"std::logic_error", "std::out_of_range", "std::length_error",
        "std::bad_function_call", "std::bad_optional_access",
        "std::bad_variant_access"})
    IsLogicError |= contains(Said, Type);
  Fault &Bug = Death.Bug;
  Bug.What = Kind::Terminate;
  if (Unhandled) {
    Death.OnPurpose = !IsLogicError;
    Bug.Summary = "an exception has no handler";
    Bug.Where.Before = "it is thrown in";
  } else if (Caller.IsUsers && !Caller.Function.empty()) {
    Death.OnPurpose = true;
    Bug.Summary = "the program calls std::terminate";
  } else if (contains(Said, "without an active exception")) {
    Bug.Summary = "std::terminate is called, as for a thread never joined";
  } else {
    Bug.Summary = "an exception meets noexcept";
    Bug.Where.Before = "it cannot leave";
  }
}

static void judgeAbort(Incident &Death, Evidence &Case) {
  Fault &Bug = Death.Bug;
  const Stack &Frames = Bug.Where.Frames;
  Bug.Where.Before = "it aborts in";
  Bug.Message = Case.Run.Err.ending(2);
  // In a stripped static program, only the message tells what happened.
  std::string LastLine = Case.Run.Err.ending(1);
  bool Nameless = !callerOf(Frames, "abort");
  if (isInside(Frames, isAssertionHandler) ||
      (Nameless && isAssertionMessage(LastLine))) {
    Bug.What = Kind::Assertion;
    Bug.Summary = "an assertion fails";
    Bug.Where.Before = "it fails in";
    Bug.Message = LastLine;
  } else if (isInside(Frames, isPureVirtual)) {
    Bug.Summary = "a pure virtual function is called";
  } else if (const Frame *Caller = callerOfTerminate(Frames)) {
    judgeTerminate(Death, *Caller, Bug.Message);
  } else {
    Caller = callerOf(Frames, "abort");
    Death.OnPurpose =
        Caller ? !isCLibraryCode(*Caller) : !isCLibraryComplaint(LastLine);
    Bug.Summary = Death.OnPurpose ? "the program calls abort"
                                  : "the C library detects an error and aborts";
  }
}

static void judgeException(Incident &Death, uint32_t Code) {
  const protocol::KnownException *Known = protocol::findException(Code);
  // It is asked for, as a bad_alloc is.
  Death.OnPurpose = Code == protocol::NoMemoryCode;
  Death.Bug.Where.Before = "it is raised in";
  Death.Bug.Summary =
      fmt::format("the exception {:#x}{} has no handler", Code,
                  Known ? fmt::format(" ({})", Known->Meaning) : "");
}

static void judgeFault(Evidence &Case, Fault &Bug, const Signal &Record) {
  constexpr uint64_t Nearby = 64 << 10;
  std::string Name = signalName(Record.Signal);
  if (Record.Pointer == protocol::Pattern::Freed) {
    Bug.What = Kind::UseAfterFree;
    Bug.Summary = "a pointer that was read from freed memory is used";
    BlockHistory Block(Case, Record.Incident);
    Block.explain(Bug);
    return Case.blame(Bug, Symptom::UseAfterFree, {Block.Freed}, nullptr,
                      Block.Context);
  }
  Symptom What = Symptom::Other;
  if (Record.Pointer == protocol::Pattern::Fresh) {
    Bug.Summary =
        fmt::format("a pointer that was never set is used ({})", Name);
  } else if (!Record.IsFault || !isOneOf(Name, {"SIGSEGV", "SIGBUS"})) {
    Bug.Summary =
        fmt::format("{} ({})", Name, lowercase(describeSignal(Record.Signal)));
  } else if (Record.Address - Record.StackPointer + Nearby < 2 * Nearby) {
    Bug.Summary = "stack overflow";
    What = Symptom::StackOverflow;
  } else {
    // Null plus a large index counts as null, and so does MAP_FAILED.
    constexpr uint64_t LowAddresses = uint64_t{1} << 32;
    if (Record.Address + Nearby < LowAddresses)
      What = Symptom::NullPointer;
    Bug.Summary =
        Record.Address < Nearby
            ? fmt::format("null pointer dereference ({} at address {:#x})",
                          Name, Record.Address)
            : fmt::format("bad memory access ({})", Name);
  }
  Case.blame(Bug, What);
}

Incident judgeSignal(Evidence &Case, const Signal &Record) {
  Incident Death{Case.faultAt(Record.Where, "it crashes in"), false,
                 /*EndsProcess=*/true};
  Fault &Bug = Death.Bug;
  if (Record.Signal != protocol::Abort) {
    judgeFault(Case, Bug, Record);
    return Death;
  }
  if (Record.Exception)
    judgeException(Death, Record.Exception);
  else
    judgeAbort(Death, Case);
  Case.blame(Bug, Bug.What == Kind::Terminate   ? Symptom::Terminate
                  : Bug.What == Kind::Assertion ? Symptom::DeliberateEnd
                                                : Symptom::Other);
  return Death;
}

Fault unrecordedCrash(Evidence &Case, int Number) {
  Fault Bug;
  Bug.Summary = fmt::format("the command dies of {}, with no stack recorded",
                            signalName(Number));
  Bug.Message = Case.Run.Err.ending(5);
  Case.blame(Bug, Symptom::UnrecordedCrash);
  return Bug;
}

} // namespace ot
