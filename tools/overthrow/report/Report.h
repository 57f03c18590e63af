// The one model of a result, from which every format is written.
#ifndef OT_REPORT_REPORT_H
#define OT_REPORT_REPORT_H

#include "overthrow/kinds.h"
#include "report/Incomplete.h"
#include "support/Error.h"
#include "symbols/Frame.h"

#include <array>
#include <functional>
#include <map>
#include <optional>

namespace ot {

enum ExitCode : int {
  ExitClean = 0,
  ExitFindings = 1,
  ExitBadSetup = 2,
  ExitIncomplete = 3,
};

using __ot::Kind;
using __ot::kindName;

std::optional<Kind> parseKind(std::string_view Name);

/// From best to worst. A point's outcome is the worst of its trials'.
enum class Outcome {
  Recovered,
  Handled,
  GaveUp,
  Incomplete,
  OverMemory,
  Faulty
};
using OutcomeCounts = std::array<uint64_t, 6>;

std::string_view outcomeName(Outcome Named);

/// How a call was made to fail.
enum class Manner { Allocation, Error, Short, Interrupt };

struct FailedCall {
  std::string Call;
  std::optional<uint64_t> Size;
  Stack Frames;
  Manner How = Manner::Allocation;
  /// Stacks that differ only in their recursion share it. Empty if unknown.
  std::string Context = {};
  /// Whether it is an allocator of the program's own that throws. Not stored.
  bool Throws = false;
};

/// A stack, and the words before and after its place in a sentence.
struct StackNote {
  std::string Before;
  Stack Frames;
  std::string After = {};
  /// How many frames at the top are wrappers, which the sentence passes over.
  uint64_t Focus = 0;
  /// Whether it shows where another of the finding's error paths starts.
  bool IsPathStart = false;

  /// The frame that the sentence is about; null if there is none.
  const Frame *subject() const {
    return Focus && Focus < Frames.size() ? &Frames[Focus]
                                          : firstUsersFrame(Frames);
  }
  /// Whether the two have the same subject, or the same whole stack.
  bool isSamePlace(const StackNote &Other) const;
};

inline constexpr const char *PathStartCaption = "likewise after a failure in";

/// A longjmp leads into the step's function. At a cut, the rest is left out.
enum class StepKind { Return, Exception, Longjmp, Cut };

/// How a call that was open at the failure came to its end.
struct PathStep {
  StepKind How = StepKind::Return;
  Frame Where;
  /// Empty if there is none.
  std::string Value = {};
  /// Recursion repeats a step.
  uint64_t Times = 1;
  /// Whether an error value evidently turns into success here.
  bool DropsError = false;
};

struct Finding {
  std::string Id;
  /// Like the id, but from the text of source lines in place of their numbers.
  std::string Fingerprint;
  /// The same for each call at which one of its error paths starts, in the
  /// order of their functions and lines.
  std::vector<std::string> Paths;
  /// The same for the call whose ignored result leads to it, or for the leak
  /// that stands for it, if any. Findings that share it are one bug.
  std::string Root;
  /// Which rules of blame made the id. Stored reports may have earlier ones.
  static constexpr uint64_t CurrentRules = 2;
  uint64_t Rules = 1;
  /// Those others, which are folded into this one for the reader.
  std::vector<Finding> Symptoms;
  Kind What = Kind::Crash;
  std::string Summary;
  uint64_t Trials = 0;
  /// The place in the whole sweep of the point that is shown, from 1.
  uint64_t Order = 0;
  /// One for each context. The first is the one that is shown and replayed.
  std::vector<FailedCall> Injected;
  /// If more than 1, that many of them fail in turn in the trial that is shown.
  uint64_t Chain = 1;
  /// Whether it takes the failure of every later call too.
  bool Persistent = false;
  /// Where it went wrong, or where the lost block came from.
  StackNote Fault;
  /// The tests that show it, the one of its first failed call first.
  std::vector<std::string> Tests;
  /// The call where the shown error path starts, if several share the cause.
  Stack Start;
  /// Other places that explain it, such as where a block was freed.
  std::vector<StackNote> Related;
  /// From the first failed call to the fault, in traced code.
  std::vector<PathStep> ErrorPath;
  /// Whether a fresh rerun failed to show it again.
  bool Flaky = false;
  /// The end of what the trial wrote to standard error, where that explains it.
  std::string Message;
  std::string Replay;
};

/// What --resume needs to continue an interrupted sweep.
struct Checkpoint {
  std::string Build, Settings;
  /// The points that were judged in full, and what they came to.
  std::vector<std::string> Judged;
  OutcomeCounts Outcomes{};
  uint64_t Trials = 0, Chained = 0;
};

/// From best to worst. A site has the worst state of its points.
enum class SiteState { NotTried, Handled, GaveUp, Incomplete, Faulty };

inline constexpr std::string_view SiteStateNames[] = {
    "not tried", "handled", "gave up", "incomplete", "faulty"};

/// A call in the user's code that some run reached, and that can fail.
struct ReachedSite {
  Frame Where;
  SiteState State = SiteState::NotTried;
  /// Whether it counts in Report::Sites, as a call into a library does not.
  bool IsListed = false;
  /// Whether only error paths reach it.
  bool NeedsFailure = false;
};

/// Which parts of a split sweep a report holds.
struct Sharding {
  static constexpr uint64_t MaxCount = 100000;
  /// Zero if the sweep was not split.
  uint64_t Count = 0;
  /// From 1.
  std::vector<uint64_t> Indexes;
  /// The points of all shards together: their number, and a hash of them.
  uint64_t Points = 0;
  std::string Digest;
};

struct Report {
  std::vector<std::string> Command;
  /// Where the sweep ran.
  std::string Folder;
  std::vector<Finding> Findings;
  /// Whether it has been compared with a baseline. This is not stored.
  bool HasBaseline = false;
  /// These fail nothing: the baseline has them, or a suppression matches.
  std::vector<Finding> Known, Suppressed;
  /// Faults that test code causes. They fail nothing either.
  std::vector<Finding> OfTests;
  /// On request: blocks that an error path keeps and the clean run does not.
  std::vector<Finding> Reachable;
  /// Points that the clean run passed, that were chosen, and that were judged.
  uint64_t Seen = 0, Chosen = 0, Tried = 0;
  /// How many of the chosen points lie on error paths, behind other failures.
  uint64_t Chained = 0;
  /// Whether the points were those of a test suite.
  bool IsSuite = false;
  /// False if --calls made points of other calls.
  bool OnlyAllocations = true;
  /// Points that a filter left out.
  uint64_t Filtered = 0;
  uint64_t Trials = 0;
  /// Of the chosen points.
  OutcomeCounts Outcomes{};
  /// How many of the chosen points were not judged in full, by reason.
  std::map<Incomplete, uint64_t> Unjudged;
  /// How many instrumented sites can fail, and those that no run reached.
  uint64_t Sites = 0;
  std::vector<Frame> Unreached;
  std::vector<ReachedSite> Reached;
  std::vector<std::string> Notes;
  double Seconds = 0;
  uint64_t Workers = 1;
  /// How many of the trials were forked, and how many points were run afresh,
  /// by reason.
  uint64_t Forked = 0;
  std::map<std::string, uint64_t> Rerun;
  Checkpoint Resume;
  Sharding Shards;

  uint64_t &count(Outcome Which) {
    return Outcomes[static_cast<size_t>(Which)];
  }
  uint64_t chosenOfCleanRun() const {
    return Chosen - std::min(Chosen, Chained);
  }
  /// The chosen points that were left to other shards.
  uint64_t elsewhere() const;
  uint64_t incomplete() const;
  ExitCode exitCode() const;
};

/// Lower is worse.
unsigned severityOf(Kind What);

void visitFrames(Report &Whole, const std::function<void(Frame &)> &Visit);

} // namespace ot

#endif
