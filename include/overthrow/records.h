// The records of raw facts that the runtime appends to protocol.h's channel.
#ifndef OVERTHROW_RECORDS_H
#define OVERTHROW_RECORDS_H

#include <atomic>
#include <cstdint>

namespace __ot::protocol {

/// A frame is a module's key in the high bits and an offset in the low ones.
/// The offset is that of an instruction: one byte is taken off return
/// addresses.
inline constexpr unsigned OffsetBits = 36;
constexpr uint64_t moduleOf(uint64_t Frame) { return Frame >> OffsetBits; }
constexpr uint64_t offsetOf(uint64_t Frame) {
  return Frame & ((uint64_t{1} << OffsetBits) - 1);
}

enum class RecordType : uint32_t {
  /// Claimed, but its writer died or is still at work.
  Unfinished,
  Process,
  Module,
  Activation,
  Context,
  Injection,
  Signal,
  Exit,
  Blocks,
  Checked,
  Misuse,
  History,
  Sanitizer,
  Held,
  Stuck,
  Output,
  Test,
  Name,
  Logged,
  Refusal,
  Violation,
  Step,
  HeldCall,
  Return,
  Launch,
  Setting,
  Count,
};

/// Followed by its facts, its frames and its text, padded to 8 bytes.
struct Record {
  uint32_t Size;
  std::atomic<RecordType> Type;
  uint64_t Process;
  uint16_t FactsSize;
  uint16_t FrameCount;
  uint32_t TextSize;
};

enum class Backstop : uint64_t { Live, Sanitizer, Inactive };

/// Text: the executable's path.
struct ProcessFacts {
  static constexpr RecordType Type = RecordType::Process;
  uint64_t Pid;
  Backstop Accounts;
  /// Whether it comes from fork, and not from exec.
  uint64_t IsForked;
};

/// Text: the module's path.
struct ModuleFacts {
  static constexpr RecordType Type = RecordType::Module;
  uint64_t Key;
  uint64_t Instrumented;
};

/// The process called activateOverthrower.
struct ActivationFacts {
  static constexpr RecordType Type = RecordType::Activation;
};

/// Records with frames have as their text the site, if the call had one.
struct ContextFacts {
  static constexpr RecordType Type = RecordType::Context;
  uint64_t Context;
  uint64_t Call;
  uint64_t InRegion;
  uint64_t InTest;
  uint64_t AmongThreads;
  /// In a test program, the same for all contexts that differ only in test
  /// code, in any program. Zero in others.
  uint64_t Shared;
  /// The runtime goes on counting here, in place.
  uint64_t Occurrences;
  /// What the test's call returned after the first of them, if that was seen.
  uint64_t HasResult, Result;
  /// What makes a context new to a sweep. It leaves out the test and its code.
  uint64_t Key;
  /// In a trial: whether it is the first point after the failure.
  uint64_t IsNext;
};

/// Failed calls in order, less repeats: the first MaxInjections, and the last
/// before a fault.
struct InjectionFacts {
  static constexpr RecordType Type = RecordType::Injection;
  uint64_t Context;
  uint64_t Call;
  uint64_t Size;
  /// The count of allocations by then, as blocks are numbered.
  uint64_t Number;
};

/// The call from test code in which the first failure came has ended, or the
/// whole test has.
struct ReturnFacts {
  static constexpr RecordType Type = RecordType::Return;
  uint64_t EndsTest;
  uint64_t Threw;
  uint64_t Value;
};

/// What a bad pointer was made of.
enum class Pattern : uint64_t { None, Fresh, Freed };

/// Signals, misuses and sanitizers' reports are a process's incidents, numbered
/// from 1 in their order; 0 comes after all others.
struct SignalFacts {
  static constexpr RecordType Type = RecordType::Signal;
  uint64_t Incident;
  uint64_t Signal;
  /// Whether the processor raised it, so that Address means something.
  uint64_t IsFault;
  uint64_t Address;
  uint64_t StackPointer;
  /// Whether a handler of the program's gets it next.
  uint64_t HasHandler;
  Pattern Pointer;
  /// For an abort, the code of the exception of Windows' that it stands for.
  uint64_t Exception;
};

enum class Misuse : uint64_t {
  DoubleFree,
  InvalidFree,
  /// Of a pointer that was read from fresh memory, or from freed memory.
  FreeOfUnset,
  FreeOfStale,
  Mismatch,
  /// These two are noticed later, so they have no stack.
  WriteAfterFree,
  WritePastEnd,
  DoubleClose,
};

struct MisuseFacts {
  static constexpr RecordType Type = RecordType::Misuse;
  uint64_t Incident;
  Misuse What;
  uint64_t Call;
  uint64_t Offset;
  /// Of the second close, or of the allocation of a block that was overrun.
  uint64_t Context;
};

/// Text: the report.
struct SanitizerFacts {
  static constexpr RecordType Type = RecordType::Sanitizer;
  uint64_t Incident;
};

enum class Violation : uint64_t {
  HeapOverflow,
  StackOverflow,
  UseAfterFree,
  /// An access or a call that cannot but go wrong.
  NullPointer,
  BadCall
};

/// A built-in check has failed. Text, on a line each: the site, what happened,
/// and for a local object the site of its declaration.
struct ViolationFacts {
  static constexpr RecordType Type = RecordType::Violation;
  uint64_t Incident;
  Violation What;
  uint64_t Aborts;
};

enum class Event : uint64_t { Allocated, Freed };

/// Of the block that an incident is about.
struct HistoryFacts {
  static constexpr RecordType Type = RecordType::History;
  uint64_t Incident;
  Event What;
  uint64_t Call;
  uint64_t Size;
  uint64_t Context;
};

/// A change to an object's count of references, near the first failure. They
/// are recorded in their order.
struct CountFacts {
  static constexpr RecordType Type = RecordType::Count;
  /// Of the object's allocation.
  uint64_t Context;
  /// Tells the object from others of that context.
  uint64_t Object;
  int64_t Change;
  uint64_t IsAfterFailure;
};

enum class Resource : uint64_t {
  Mutex,
  ReadWriteLock,
  SpinLock,
  Semaphore,
  OtherLock,
  FileLock,
  Descriptor,
  Stream,
  MemoryStream,
  Folder,
  Thread
};

constexpr bool isLock(Resource Kind) { return Kind <= Resource::FileLock; }

enum class Holding : uint64_t {
  /// Still locked, open or not joined.
  Kept,
  /// A lock that a stuck thread waits for.
  Awaited,
  /// A semaphore that its taker has posted, or a thread that another has joined
  /// or detached. That shows the context to be one that owes a release.
  Released,
  /// The context closes what is not open as a matter of course.
  ClosedBlindly,
};

/// Something that was locked, opened or started, and where that was done.
struct HeldFacts {
  static constexpr RecordType Type = RecordType::Held;
  Resource Kind;
  uint64_t Context;
  uint64_t Call;
  Holding State;
  /// Zero if it has none.
  uint64_t Descriptor;
};

/// The stack of a system call that the sandbox held, by the call's number.
struct HeldCallFacts {
  static constexpr RecordType Type = RecordType::HeldCall;
  uint64_t Step;
};

/// A thread's answer to the probe.
struct StuckFacts {
  static constexpr RecordType Type = RecordType::Stuck;
  /// Only tells the process's threads apart.
  uint64_t Thread;
};

enum class ExitKind : uint64_t {
  MainReturned,
  ExitInMain,
  ExitBelowMain,
  TestEnded
};

struct ExitFacts {
  static constexpr RecordType Type = RecordType::Exit;
  ExitKind How;
  uint64_t Status;
  uint64_t InSignalHandler;
};

enum class BlockFate : uint64_t {
  /// Nothing points to them. Bytes and Blocks include all that hangs from them.
  Lost,
  /// Only lost blocks point to them.
  Orphaned,
  Reachable,
  /// Lost already when the failure came back to the test.
  LostAtReturn,
};

/// The blocks of one context that share a fate at the end.
struct BlocksFacts {
  static constexpr RecordType Type = RecordType::Blocks;
  BlockFate Fate;
  uint64_t Context;
  uint64_t Call;
  uint64_t Roots;
  uint64_t Blocks;
  uint64_t Bytes;
  /// Orders groups by when their first block was allocated.
  uint64_t FirstNumber;
  /// When the failure came back to the test: whether a register for results
  /// pointed to them, and whether only blocks of the code under test did.
  uint64_t WasResult, WasLibrarys;
};

/// In a suite: the process has recorded its settings, and is about to run.
struct LaunchFacts {
  static constexpr RecordType Type = RecordType::Launch;
  /// Where Released lies among the records. The process waits until it is set.
  uint64_t Position;
  uint64_t Released;
  /// Whether the command has become this program, by exec.
  uint64_t IsCommand;
};

enum class Setting : uint64_t { Argument, Variable, Folder };

/// Text: the setting.
struct SettingFacts {
  static constexpr RecordType Type = RecordType::Setting;
  Setting What;
};

/// Text: what a copy wrote to its standard output (0) or error (1).
struct OutputFacts {
  static constexpr RecordType Type = RecordType::Output;
  uint64_t Stream;
};

/// The test of the first failed call, of a fork, or the first of a clean run.
/// Text: its name; frame: where it was begun.
struct TestFacts {
  static constexpr RecordType Type = RecordType::Test;
};

/// Text: the name of a call that is in no table of calls.h.
struct NameFacts {
  static constexpr RecordType Type = RecordType::Name;
  uint64_t Call;
  /// An ot_shortage.
  uint64_t Shortage;
};

/// One injection by a plan. Text: the function's name.
struct LoggedFacts {
  static constexpr RecordType Type = RecordType::Logged;
  uint64_t Number;
  uint64_t IsShort;
  uint64_t HasResult;
  int64_t Result;
  uint64_t HasErrno;
  int64_t Errno;
};

/// A failed call, or the end of a call that was open then.
enum class Step : uint64_t {
  Failure,
  // Returns, by their results.
  Void,
  Signed,
  Unsigned,
  Bool,
  Pointer,
  Float,
  Other,
  Exception,
  /// Into the site's function.
  Longjmp,
  /// The thread's later steps are not recorded.
  Cut
};

/// Null, or a small negative number such as MAP_FAILED.
constexpr bool isErrorPointer(uint64_t Value) { return -Value < 4096; }

/// Of an error path in traced code. Text: the site.
struct StepFacts {
  static constexpr RecordType Type = RecordType::Step;
  Step What;
  uint64_t Value;
  uint64_t Thread;
  /// How many of the thread's calls had failed before this one began.
  uint64_t EarlierFailures;
};

/// The runtime has said what is wrong with the plan, and exits.
struct RefusalFacts {
  static constexpr RecordType Type = RecordType::Refusal;
};

/// The checks at the end are over. Text: why they were not complete, if so.
struct CheckedFacts {
  static constexpr RecordType Type = RecordType::Checked;
};

} // namespace __ot::protocol

#endif
