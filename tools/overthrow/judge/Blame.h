// Decides which line a fault is put down to. That line makes the finding's id,
// so the answer must follow from one run alone: the rules see only a BlameCase.
#ifndef OT_JUDGE_BLAME_H
#define OT_JUDGE_BLAME_H

#include "judge/Origin.h"
#include "judge/References.h"

namespace ot {

/// What was seen, as far as the rules tell faults apart.
enum class Symptom {
  NullPointer,
  StackOverflow,
  Terminate,
  /// A failed assertion, or a call of exit.
  DeliberateEnd,
  /// A death that left no stack.
  UnrecordedCrash,
  /// Of a block or of a descriptor.
  DoubleFree,
  UseAfterFree,
  /// A freed block was written to, nobody knows where.
  LateWrite,
  /// A block was written to past its end, nobody knows where.
  Overrun,
  Hang,
  /// A thread waits for a lock that is never unlocked.
  Deadlock,
  /// A hang in which calls keep failing.
  EndlessRetry,
  WrongOutput,
  LostBlock,
  /// Anything else that has an Origin.
  LeftBehind,
  Other,
};

struct BlameCase {
  Symptom What;
  /// Where the symptom showed.
  const Stack &Where;
  /// In the order in which they failed; empty in a clean run.
  const std::vector<FailedCall> &Failures;
  /// Where the block was first freed, where the mutex was locked, where each
  /// thread is stuck, or the loop in which one spins.
  std::vector<Stack> Others = {};
  const Origin *From = nullptr;
  /// Of the objects from the same context as the block.
  std::vector<CountHistory> Counts = {};
  /// The last failure of the chain. Those before it did no harm by themselves.
  size_t Decisive = 0;
};

struct Blame {
  /// The place that makes it this bug and no other.
  Stack Cause;
  /// Which of the failed calls brought it about.
  size_t Failure = 0;
  /// For a cause that several error paths share: the call where this one
  /// starts.
  Stack ErrorPathStart = {};
  /// Shows the cause to the reader, if no other part of the finding does.
  std::optional<StackNote> Explanation = {};
  std::string_view Rule = {};
  /// Whether the code under test alone kept the block alive.
  bool IsKeptByLibrary = false;
};

/// Applies the first rule of the table that has an answer.
Blame blame(const BlameCase &Case);

} // namespace ot

#endif
