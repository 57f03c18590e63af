// What `overthrow` and the runtime say to each other. It is private to the two.
//
// They share one memory file, the channel: a header with the orders, and then
// records of raw facts, which every instrumented process under the command
// appends to. Shared memory needs no open descriptor, can be written from a
// signal handler and outlives a crash. The program can also scribble on it, so
// the tool trusts nothing that it reads there.
#ifndef OVERTHROW_PROTOCOL_H
#define OVERTHROW_PROTOCOL_H

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace __ot::protocol {

/// Holds the channel's path.
inline constexpr const char *ChannelVariable = "OT_CHANNEL";
inline constexpr uint32_t Version = 1;
inline constexpr size_t ChannelSize = size_t{256} << 20;
inline constexpr size_t MaxFrames = 256;
inline constexpr size_t MaxText = 16384;
inline constexpr uint32_t MostLaterCalls = 1000;

enum class Mode : uint32_t {
  /// The OVERTHROWER_* strategy decides, from the start.
  Run,
  /// Nothing fails, and every point is counted.
  Survey,
  /// The header's target fails.
  Trial,
  /// At each point of the plan, a copy of the process takes the failure.
  Fork,
};

struct Point {
  uint64_t Process;
  uint64_t Context;
  /// Counted from 1, within the process and the context.
  uint64_t Occurrence;

  bool operator<(const Point &Other) const {
    if (Process != Other.Process)
      return Process < Other.Process;
    return Context != Other.Context ? Context < Other.Context
                                    : Occurrence < Other.Occurrence;
  }
};

/// Why a point cannot be tried on a copy.
enum class Obstacle : uint32_t {
  None,
  // Before the copy is made.
  NotFirstProcess,
  Threads,
  Children,
  Timer,
  SharedMemory,
  // The copy was stopped.
  Writes,
  ReadsShared,
  MuchOutput,
  OtherCall,
  Killed,
  Unsupported,
};

/// The plan is an ascending array of these, after the records.
struct PlannedPoint {
  Point Where;
  /// In a context's first point, the runtime counts the context's occurrences
  /// and the points that it has passed.
  uint64_t Seen = 0;
  uint32_t Passed = 0;
  Obstacle Refused = Obstacle::None;
};

inline constexpr size_t PlanOffset = size_t{192} << 20;
inline constexpr size_t MostPlanned =
    (ChannelSize - PlanOffset) / sizeof(PlannedPoint);
inline constexpr size_t MostCopyOutput = size_t{32} << 20;

enum class Answer : uint32_t { GoOn, Again, StopForking, Pending };

/// After each copy has ended, the original writes a byte to the bell and waits
/// for the reply. The tool reads the records, and takes the copy's away again.
struct ForkExchange {
  uint64_t PlanSize;

  /// The inodes of the command's standard output and error.
  uint64_t StreamFiles[2];

  uint64_t Index;
  uint64_t UsedBefore;
  /// While it runs.
  std::atomic<int32_t> CopyPid;
  int32_t Status;
  std::atomic<Obstacle> Stopped;
  std::atomic<Answer> Reply;
};

/// Whose own allocations fail too, though they are not instrumented.
enum class Libraries : uint8_t { None, Others, All };

/// Sent to a stuck thread, which answers with its stack. The C library keeps
/// this signal for cancelling threads, so programs can neither block nor handle
/// it.
inline constexpr int ProbeSignal = 32;

struct Orders {
  Mode Task = Mode::Survey;
  /// Whether every call after the target fails too.
  uint8_t Persistent = 0;
  /// Whether a process's name leaves out its arguments, which may vary.
  uint8_t IgnoreArguments = 0;
  Libraries AlsoFail = Libraries::None;
  /// Whether the blocks that are still reachable at the end are recorded.
  uint8_t ListReachable = 0;
  /// Which calls are points: allocations, the other fallible ones, and those
  /// named between commas. Manners has a bit for error, short and interrupted.
  uint8_t Allocations = 1, AllCalls = 0, Manners = 7;
  char Named[512] = {};
  Point Target{};
};

/// The first is the root. Strings are at offsets from it, and elements are
/// named by their places, with zero for none.
struct PackedElement {
  uint32_t Name, Text, Children, Next, Line;
};

/// A trigger wants the calls at a frame. The runtime rings the bell and waits.
struct Question {
  std::atomic<uint32_t> Taken, Pending;
  uint64_t Frame;
  /// A site on each line.
  char Answer[2048];
};

struct Header {
  // These two keep their places in every version.
  uint32_t ToolVersion;
  std::atomic<uint32_t> ForeignVersion;

  Orders Given;
  /// A pipe that the tool listens to.
  char BellPath[64];
  ForkExchange Forking;
  Question Asked;
  /// Of the plan of a run, which lies where the fork engine's does.
  uint64_t PlanElements;
  /// Bytes of records claimed. More than fit means that some were lost.
  std::atomic<uint64_t> Used;
  /// How many points the process met after the target, up to MostLaterCalls.
  std::atomic<uint32_t> LaterCalls;
  /// How many processes have started, by a hash of their commands.
  std::atomic<uint32_t> Started[256];
};

inline constexpr size_t RecordsOffset = 4096;
static_assert(sizeof(Header) <= RecordsOffset);

/// A frame is a module's key above an offset in the module. The offset is that
/// of an instruction: one byte is taken off return addresses.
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
  /// The runtime goes on counting here, in place.
  uint64_t Occurrences;
};

/// Failed calls in order, less repeats: the first 200, and the last before a
/// fault.
struct InjectionFacts {
  static constexpr RecordType Type = RecordType::Injection;
  uint64_t Context;
  uint64_t Call;
  uint64_t Size;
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
};

enum class Misuse : uint64_t {
  DoubleFree,
  InvalidFree,
  /// Of a pointer that was read from fresh memory, or from freed memory.
  FreeOfUnset,
  FreeOfStale,
  Mismatch,
  /// Noticed later, so it has no stack.
  WriteAfterFree,
};

struct MisuseFacts {
  static constexpr RecordType Type = RecordType::Misuse;
  uint64_t Incident;
  Misuse What;
  uint64_t Call;
  uint64_t Offset;
};

/// Text: the report.
struct SanitizerFacts {
  static constexpr RecordType Type = RecordType::Sanitizer;
  uint64_t Incident;
};

enum class Event : uint64_t { Allocated, Freed };

/// Of the block that an incident is about.
struct HistoryFacts {
  static constexpr RecordType Type = RecordType::History;
  uint64_t Incident;
  Event What;
  uint64_t Call;
  uint64_t Size;
};

enum class Resource : uint64_t {
  Mutex,
  Descriptor,
  Stream,
  MemoryStream,
  Folder
};

/// Something that is locked or open, and where that was done.
struct HeldFacts {
  static constexpr RecordType Type = RecordType::Held;
  Resource Kind;
  uint64_t Context;
  uint64_t Call;
  /// Whether a thread waits for the mutex.
  uint64_t Contended;
};

/// A thread's answer to the probe.
struct StuckFacts {
  static constexpr RecordType Type = RecordType::Stuck;
};

enum class Departure : uint64_t {
  MainReturned,
  ExitInMain,
  ExitBelowMain,
  TestEnded
};

struct ExitFacts {
  static constexpr RecordType Type = RecordType::Exit;
  Departure How;
  uint64_t Status;
  uint64_t InSignalHandler;
};

enum class BlockFate : uint64_t {
  /// Nothing points to them. Bytes and Blocks include all that hangs from them.
  Lost,
  /// Only lost blocks point to them.
  Orphaned,
  Reachable,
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
};

/// Text: what a copy wrote to its standard output (0) or error (1).
struct OutputFacts {
  static constexpr RecordType Type = RecordType::Output;
  uint64_t Stream;
};

/// The test of the first failed call, of a fork, or the first of a survey.
/// Text: its name; frame: where it was begun.
struct TestFacts {
  static constexpr RecordType Type = RecordType::Test;
};

/// Text: the name of a call that is in no table of calls.h.
struct NameFacts {
  static constexpr RecordType Type = RecordType::Name;
  uint64_t Call;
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
