// The stock triggers that count, draw or wait.
#include "channel/Channel.h"
#include "overthrow/letters.h"
#include "platform/TraceOutput.h"
#include "triggers/Random.h"
#include "triggers/Stock.h"

#include <algorithm>
#include <cstdlib>

namespace __ot {
namespace {

class Numbers {
public:
  void read(const ot_element &Parent, const char *Name) {
    required(Parent, Name);
    for (const ot_element *Each = Parent.children; Each; Each = Each->next)
      if (equalsIgnoringCase(Each->name, Name) &&
          !Sorted.push(integerOf(*Each, 1)))
        refusePlan(*Each, "there is no memory for this trigger");
    // Without a comparison of its own, this would call into libc++.
    std::sort(Sorted.begin(), Sorted.end(),
              [](uint64_t A, uint64_t B) { return A < B; });
  }
  bool contains(uint64_t Number) const {
    return std::binary_search(Sorted.begin(), Sorted.end(), Number);
  }

private:
  Array<uint64_t> Sorted;
};

struct CallCount {
  void init(const ot_element &Args) {
    allowOnly(Args, {"callcount"});
    Wanted.read(Args, "callcount");
  }
  bool evaluate(const ot_call &) { return Wanted.contains(++Evaluations); }

  Numbers Wanted;
  uint64_t Evaluations;
};

/// Goes by the function's calls, whichever rules saw them, so it can replay a
/// log.
struct CallNumber {
  void init(const ot_element &Args) {
    allowOnly(Args, {"call", "process"});
    Wanted.read(Args, "call");
    if (const ot_element *Named = childOf(Args, "process"))
      Process = strtoull(Named->text, nullptr, 16);
  }
  bool evaluate(const ot_call &Info) const {
    return (!Process || Process == processKey()) &&
           Wanted.contains(Info.number);
  }

  Numbers Wanted;
  uint64_t Process;
};

struct Random {
  void init(const ot_element &Args) {
    allowOnly(Args, {"percent", "seed"});
    Share = realOf(required(Args, "percent"), 0, 100) / 100;
    Seed = integerOr(Args, "seed", 1, 0, UINT32_MAX);
    Draws.seed(Seed);
    Process = processKey();
  }
  bool evaluate(const ot_call &) {
    // Or all the children of a server would meet the same failures.
    if (Process != processKey())
      Draws.seed(Seed ^ (Process = processKey()));
    return Draws.next() < Share * (INT32_MAX + 1.0);
  }

  double Share;
  uint32_t Seed;
  uint64_t Process;
  RandSequence Draws;
};

struct Single {
  void init(const ot_element &Args) { allowOnly(Args, {}); }
  bool evaluate(const ot_call &) { return Evaluations++ == 0; }

  uint64_t Evaluations;
};

struct Timer {
  static double now() { return monotonicNanoseconds() / 1e9; }
  void init(const ot_element &Args) {
    allowOnly(Args, {"wait"});
    From = now() + realOf(required(Args, "wait"), 0, 1e9);
  }
  bool evaluate(const ot_call &) const { return now() >= From; }

  double From;
};

} // namespace

constexpr ot_trigger_class CountingTriggers[] = {
    stockClass<CallCount>("CallCountTrigger"),
    stockClass<CallNumber>("CallNumberTrigger"),
    stockClass<Random>("RandomTrigger"),
    stockClass<Single>("SingleTrigger"),
    stockClass<Timer>("TimerTrigger"),
    {}};

} // namespace __ot
