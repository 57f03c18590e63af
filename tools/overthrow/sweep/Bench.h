// Where trials are run and judged: the clean runs, and all that follows from
// them. After prepare(), each thread may run trials on a runner of its own.
#ifndef OT_SWEEP_BENCH_H
#define OT_SWEEP_BENCH_H

#include "judge/Judge.h"
#include "supervisor/Input.h"
#include "sweep/Options.h"
#include "sweep/OutputFiles.h"
#include "sweep/Workspace.h"

#include <deque>
#include <shared_mutex>

namespace ot {

struct Tried {
  protocol::RunConfig Config;
  Stop Stopped = Stop::None;
  Verdict Decided;
  /// Whether the trial met another point after its own.
  bool WentOn = false;
  int Status = 0;
};

class Bench {
public:
  explicit Bench(const TrialOptions &Options);

  /// Runs the command twice with nothing failed. Returns why that was stopped,
  /// if it was. `IgnoreArguments` is found out if it is not given.
  Stop prepare(std::optional<bool> IgnoreArguments = {});

  const std::vector<Log> &surveys() const { return Surveys; }
  const Observation &cleanRun() const { return Clean; }
  const std::vector<Charge> &cleanFaults() const { return CleanFaults; }
  const std::vector<std::string> &notes() const { return Notes; }
  /// Why trials must run one at a time, if they must.
  std::string conflict() const;
  protocol::RunConfig orders() const { return Basis; }
  protocol::RunConfig orders(const protocol::Point &Target,
                             bool Persistent) const;
  std::string replayFor(const protocol::RunConfig &Config) const;

  /// While no other thread runs.
  void addRunner();
  std::deque<Runner> &runners() { return Runners; }
  Governor &governor() { return Watchdog; }
  Symbols &symbols() { return Names; }
  /// Returns whether the answers that are checked still hold in more clean
  /// runs.
  bool recheckAnswers();

  /// `Once` is as for Judge::judgeTrial. With `Echo`, the user sees the output.
  Tried tryPoint(Runner &On, const protocol::RunConfig &Config,
                 const Verdict *Once = nullptr, bool Echo = false);

  /// Runs the command once for the plan, whose copies go to judge().
  Stop runForking(Runner &On, ForkQueue &Queue);
  Tried judge(const Observation &Run, const Verdict *Once);
  double cleanSeconds() const { return Quickest; }

private:
  Job job(int Input) const;
  Observation runClean(Writes *Written = nullptr);
  void consultJudge(Runner &On, Observation &Run) const;
  void accept(const Observation &Run);
  void setLimits(const Observation &Second);
  Tried runTrial(Runner &On, const protocol::RunConfig &Config,
                 const Verdict *Once, bool Echo, const Timeouts &Allowed,
                 bool Alone = false);

  const TrialOptions &Options;
  Governor Watchdog;
  Input Stdin;
  OutputFiles Compared;
  std::deque<Runner> Runners;
  protocol::RunConfig Basis;
  Observation Clean;
  std::vector<Log> Surveys;
  std::vector<Charge> CleanFaults;
  std::vector<std::string> Notes;
  std::optional<Workspace> Files;
  bool WritesAreKnown = false;
  double Linger = 1;
  double Quickest = 0;
  /// A trial that passes the first is run again with the second.
  Timeouts Usual, Generous;

  /// Held by every trial, and by one that must run alone exclusively. The
  /// turnstile keeps the others from starving that one.
  std::shared_mutex Floor;
  std::mutex Turnstile;

  std::mutex Mutex;
  Symbols Names;
  Judge Judging;
  std::set<std::string> SureHangs;
};

} // namespace ot

#endif
