// What `overthrow` and the runtime say to each other. It is private to the two.
//
// They share one memory file, the channel, whose regions ChannelLayout names.
// Every instrumented process under the command appends records of raw facts.
// Shared memory needs no open descriptor, can be written from a signal handler
// and outlives a crash. The program can also scribble on it, so the tool trusts
// nothing that it reads there.
#ifndef OVERTHROW_PROTOCOL_H
#define OVERTHROW_PROTOCOL_H

#include "overthrow/records.h"

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace __ot::protocol {

/// Holds the channel's path.
inline constexpr const char *ChannelVariable = "OT_CHANNEL";
/// Some runners clear the environment. So on Linux, the soft RLIMIT_LOCKS,
/// which limits nothing, holds the two numbers in the channel's /proc/N/fd/N
/// under this mark.
inline constexpr uint64_t ChannelMark = 0x6f74;
inline constexpr uint32_t Version = 7;
inline constexpr size_t MaxFrames = 256;
inline constexpr size_t MaxText = 16384;
inline constexpr uint32_t MaxLaterCalls = 1000;
inline constexpr uint32_t MaxInjections = 200;

enum class Mode : uint32_t {
  /// The OVERTHROWER_* strategy decides, from the start.
  Run,
  /// Nothing fails, and every point is counted.
  Clean,
  /// The points of the schedule fail.
  Trial,
  /// The points of the schedule fail, if it has any. Then at each point of the
  /// fork queue, a copy of the process takes the failure.
  Fork,
  /// Nothing fails and nothing is counted. Each instrumented program
  /// says how it was run, and waits if the tool listens.
  Suite,
};

/// Which code of a test program has points.
enum class TestMode : uint8_t {
  /// It is no test program, so all of it.
  None,
  CodeUnderTest,
  /// The tests too, but not their framework.
  WithTests,
};

/// The first occurrences of a context in a test program, as it is reached from
/// more and more places in the tests, are worth a trial; then ever fewer are.
constexpr bool isSampledTurn(uint64_t Turn) {
  return Turn <= 4 || (Turn & (Turn - 1)) == 0;
}
/// So are the first few that this leaves out, which in a small suite are all.
inline constexpr uint64_t ExtraTurns = 32;
/// So is a place that reaches it far more often than any before.
constexpr bool outgrows(uint64_t Count, uint64_t Largest) {
  return Count > (Largest < 4 ? Largest : 2 * Largest);
}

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

/// The points that one trial fails, in order. The occurrences of each are
/// counted from the failure before it.
struct FailureSchedule {
  static constexpr uint32_t Capacity = 8;
  Point Points[Capacity];
  uint32_t Length;

  static FailureSchedule of(const Point &Only) { return {{Only}, 1}; }
  const Point &first() const { return Points[0]; }
  const Point &last() const { return Points[Length - 1]; }
  /// The points from `Begin` up to `End`.
  FailureSchedule part(uint32_t Begin, uint32_t End) const {
    FailureSchedule Part{};
    while (Begin < End)
      Part.Points[Part.Length++] = Points[Begin++];
    return Part;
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
  /// A snapshot's copy was about to do what needs the original to wait for it.
  NeedsOwnPass,
};

/// An entry of the fork queue.
struct ForkPoint {
  Point Where;
  /// In a context's first point, the runtime counts the context's occurrences
  /// and the points that it has passed.
  uint64_t Seen = 0;
  uint32_t Passed = 0;
  Obstacle Refused = Obstacle::None;
  /// As in RunConfig, for the single failure.
  uint8_t RunsOn = 0;
  /// The place in Sequels of the further points that the copy fails; zero for
  /// none. Entries with the same point follow one another.
  uint32_t Sequel = 0;
};

inline constexpr size_t MaxCopyOutput = size_t{32} << 20;

/// After `Finish`, the original exits at once.
enum class ForkReply : uint32_t { GoOn, Again, StopForking, Pending, Finish };

/// After each copy has ended, the original notifies the tool and waits
/// for the reply. The tool reads the records, and takes the copy's away again.
/// A snapshot does the same, and notifies once more as it ends.
struct ForkExchange {
  uint64_t QueueSize;
  /// Whether the original leaves the copies to snapshots, as in Handover.
  uint32_t TakesSnapshots;
  int32_t OriginalPid;
  /// In a snapshot's channel.
  std::atomic<int32_t> SnapshotPid;
  std::atomic<uint32_t> IsSnapshotDone;

  /// The inodes of the command's standard output and error.
  uint64_t StreamFiles[2];

  uint64_t Index;
  uint64_t UsedBefore;
  /// While it runs.
  std::atomic<int32_t> CopyPid;
  /// Set before the copy is made, so the sandbox knows whose calls it sees.
  std::atomic<uint32_t> IsCopyRunning;
  int32_t Status;
  std::atomic<Obstacle> Stopped;
  std::atomic<ForkReply> Reply;
};

enum class HandoverStep : uint32_t {
  /// The original waits until a worker is free. It then forks a snapshot, which
  /// stays at the point and makes the copies, and waits for one of the next
  /// two.
  WantsWorker,
  Detached,
  /// The snapshot cannot part from the original, and the pass must end.
  Failed,
  /// The original has passed the last point, and waits for the snapshots to
  /// end.
  PassedAll,
};

/// In a pass that the workers share, the original notifies the tool of each
/// step but Detached, and waits for a ForkReply.
struct Handover {
  std::atomic<HandoverStep> Step;
  /// How many entries of the fork queue have been met.
  std::atomic<uint64_t> Passed;
  /// The worker's channel. The snapshot takes its header and its records.
  char Channel[64];
};

/// Whose own allocations fail too, though they are not instrumented.
enum class Libraries : uint8_t { None, Others, All };

/// Crashes are recorded as signals, by the numbers that Linux and macOS share.
enum CrashSignal : int {
  IllegalInstruction = 4,
  Breakpoint = 5,
  Abort = 6,
  BadArithmetic = 8,
  BadAccess = 11
};

/// Sent to a stuck thread, which answers with its stack. The C library keeps
/// this signal for cancelling threads, so programs can neither block nor handle
/// it. If it is queued with a value, the thread records that and goes on.
inline constexpr int ProbeSignal = 32;

/// A flag of open, mmap and sendmsg, or a third argument of flock, that the
/// kernel ignores. It lets Overthrow's own calls past the sandbox.
inline constexpr int UnwatchedCall = 1 << 28;

/// What all the runs of a sweep start from, so that they repeat each other.
struct RunStart {
  /// Of the random bytes. If it is zero, they and the time are the real ones.
  uint64_t Seed = 0;
  /// The time of day that the command's first look at the clock gives.
  uint64_t Seconds = 0;
  uint8_t FixesAddresses = 0;
};

struct RunConfig {
  Mode Kind = Mode::Clean;
  /// Whether every call after the schedule fails too.
  uint8_t Persistent = 0;
  /// Whether a process's name leaves out its arguments, which may vary.
  uint8_t IgnoreArguments = 0;
  Libraries AlsoFail = Libraries::None;
  /// Whether the blocks that are still reachable at the end are recorded.
  uint8_t ListReachable = 0;
  /// Which calls are points: allocations, the other fallible ones, and those
  /// named between commas. Manners has a bit for error, short and interrupted.
  uint8_t Allocations = 1, AllCalls = 0, Manners = 7;
  char Named[519] = {};
  FailureSchedule Schedule{};
  RunStart Start{};
  /// Whether a trial lists the contexts that no run had reached.
  uint8_t Explores = 0;
  /// Whether the run leaves the plan out.
  uint8_t IsPlain = 0;

  TestMode Tests = TestMode::None;
  /// Whether a clean run lists only a sample of the contexts that differ in
  /// nothing but test code.
  uint8_t SamplesContexts = 0;
  /// Whether the trial goes on after its test.
  uint8_t RunsOn = 0;
  /// Whether the framework forks for each test.
  uint8_t ForksTests = 0;
  /// A debugger could not show the stack through a return trap.
  uint8_t IsDebugged = 0;
  /// How many arguments at the end are left out of the first process's name.
  uint8_t AddedArguments = 0;
  /// The frames to which a framework returns after each test.
  uint64_t TestEnds[16] = {};
};

/// The hashes, as in FunctionMark, of the files of test code in ascending
/// order.
struct TestFiles {
  static constexpr size_t Capacity = 65535;
  uint32_t Count;
  uint32_t Hashes[Capacity];
};

/// The keys, as in ContextFacts, of the contexts that some run has reached, in
/// ascending order.
struct KnownContexts {
  static constexpr size_t Capacity = 1 << 20;
  uint64_t Count;
  uint64_t Keys[Capacity];
};

/// An XML element of a plan. The first is the root. Strings are at offsets from
/// it, and elements are named by their places, with zero for none.
struct PackedElement {
  uint32_t Name, Text, Children, Next, Line;
};

/// A trigger wants the calls at a frame. The runtime notifies the tool and
/// waits.
struct SymbolRequest {
  std::atomic<uint32_t> Taken, Pending;
  uint64_t Frame;
  /// A site on each line.
  char Sites[2048];
};

/// Where a swept process writes its trace. The ring is for a trial whose own
/// output is judged.
enum class LogPlace : uint32_t { Nowhere, StandardError, Ring };

struct Header {
  // These two keep their places in every version.
  uint32_t ToolVersion;
  std::atomic<uint32_t> ForeignVersion;

  RunConfig Config;
  /// A pipe that the tool listens to.
  char NotifyPath[64];
  /// The parent of the command's first process.
  int32_t Reaper;
  ForkExchange Forking;
  SymbolRequest Symbolize;
  /// How many elements the plan has; zero if there is none.
  uint64_t PlanElements;
  /// Bytes of records claimed. More than fit means that some were lost.
  std::atomic<uint64_t> Used;
  /// How many points the process met after the schedule, up to MaxLaterCalls.
  std::atomic<uint32_t> LaterCalls;
  /// In nanoseconds: the real time at which the run began, and how far its
  /// clock is behind. That is zero until the clock is read.
  int64_t BeganAt;
  std::atomic<int64_t> ClockLag;
  /// Whether it has read the clock or random bytes.
  std::atomic<uint32_t> UsedStart;
  /// How many probes the threads have answered, and whether they go on after
  /// it.
  std::atomic<uint32_t> Answers, IsSampling;
  /// A process that no signal reaches has a thread that polls for probes: how
  /// many such threads there are, the probes so far, and how many they served.
  std::atomic<uint32_t> Pollers, Probes, ProbesServed;
  /// The occurrences of the contexts that were not listed.
  std::atomic<uint64_t> Unlisted;
  /// Set once a call has failed in a test that is a process of its own.
  std::atomic<uint32_t> HasForkedTestFailed;
  /// How many processes have started, by a hash of their commands.
  std::atomic<uint32_t> Started[256];
  LogPlace LogTo;
  /// Bytes ever written to the ring.
  std::atomic<uint64_t> LogWritten;
};

inline constexpr size_t HeaderSize = 8192;
inline constexpr size_t TraceRingSize = size_t{4} << 20;
inline constexpr size_t MaxForkPoints = (size_t{32} << 20) / sizeof(ForkPoint);
inline constexpr size_t MaxSequels = 1 << 16;
static_assert(sizeof(Header) <= HeaderSize);

/// The whole channel. Only the pages that are touched take memory.
struct ChannelLayout : Header {
  alignas(HeaderSize) char Records[(size_t{192} << 20) - HeaderSize];
  /// In ascending order.
  ForkPoint ForkQueue[MaxForkPoints];
  /// PackedElements, and then their strings.
  alignas(HeaderSize) char Plan[size_t{28} << 20];
  char TraceRing[TraceRingSize];
  TestFiles TestCode;
  KnownContexts Known;
  FailureSchedule Sequels[MaxSequels];
  Handover Snapshot;
};

} // namespace __ot::protocol

#endif
