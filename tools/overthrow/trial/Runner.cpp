#include "trial/Runner.h"

#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/Shell.h"
#include "support/Status.h"
#include "support/Text.h"
#include "trial/Probes.h"
#include "trial/Variables.h"

#include <algorithm>

namespace ot {

static std::unique_ptr<Sandbox> makeSandbox(std::optional<SandboxConfig> Config,
                                            const Channel &Shared,
                                            const NotifyPipe &Notifier,
                                            const Emulator *Host) {
  if (!Config)
    return nullptr;
  Config->Channel = Shared.layout();
  if (Host)
    Config->EmulatorFolders = Host->folders();
  Config->SharedDescriptors.insert(
      Config->SharedDescriptors.end(),
      {Shared.file().descriptor(), Notifier.writer()});
  return std::make_unique<Sandbox>(*Config);
}

static Enclosure enclosureOf(Sandbox *Guard, const Emulator *Host) {
  Enclosure Around;
  if (Guard)
    Around.Enclose = [=](int Socket) { Guard->enclose(Socket); };
  if (Host)
    Around.Prepare = [=] { Host->start(); };
  return Around;
}

Runner::Runner(std::vector<std::string> Arguments, Environment Variables,
               Governor &Limits, std::optional<SandboxConfig> Enclosed)
    : Host(makeEmulator(Arguments, Variables)),
      Guard(makeSandbox(std::move(Enclosed), Shared, Notifier, Host.get())),
      Processes(Limits, enclosureOf(Guard.get(), Host.get())) {
  if (Guard)
    Guard->awaitStart();
  // What Wine does as it starts is no run's doing.
  if (Host)
    finishFiles(/*Keeps=*/true);
  const Budget &Shares = Limits.budget();
  for (auto [Name, Share] : {std::pair(TargetVariable, Shares.TargetMb),
                             std::pair(EngineVariable, Shares.EngineMb)})
    if (Share)
      Variables.set(Name, std::to_string(*Share));
  Variables.set(protocol::ChannelVariable, channelPath());
  Command.InheritedMark =
      protocol::ChannelMark << 48 |
      static_cast<uint64_t>(Guard ? Guard->pid() : ownProcessId()) << 24 |
      Shared.file().descriptor();
  Command.Arguments = std::move(Arguments);
  Command.Variables = Variables.entries();
}

Runner::~Runner() {
  if (Guard)
    Guard->dismiss();
}

void Runner::finishFiles(bool Keeps) {
  if (Guard)
    Keeps ? Guard->keep() : Guard->undo();
}

std::string Runner::channelPath() const {
  return Guard ? Guard->pathOf(Shared.file().descriptor())
               : Shared.file().path();
}

std::string Runner::readyNotifier() {
  // A run that was killed may have left a byte.
  for (char Byte; awaitReadable({Notifier.descriptor()}, 0)[0] &&
                  readAll(Notifier.descriptor(), &Byte, 1);) {
  }
  return Guard ? Guard->pathOf(Notifier.writer()) : Notifier.path();
}

void Runner::listen(Job &Work) {
  Shared.setNotifyPath(readyNotifier());
  Work.NotifyDescriptor = Notifier.descriptor();
}

std::vector<ProcessId> Runner::instrumentedProcesses() {
  std::vector<ProcessId> All = reaper().processes(), Found;
  for (const ProcessLog &Each : Shared.read().Processes)
    // Another program may have taken the process over by exec.
    if (std::count(All.begin(), All.end(), Each.Pid) &&
        executableOf(Each.Pid) == Each.Executable)
      Found.push_back(Each.Pid);
  return Found;
}

void Runner::prepare(const protocol::RunConfig &Config, Job &Work) {
  Work.Command.Arguments = Command.Arguments;
  Work.Command.Variables = Command.Variables;
  Work.Command.InheritedMark = Command.InheritedMark;
  Work.Command.FixesAddresses = Config.Start.FixesAddresses;
  if (Config.Kind != protocol::Mode::Run &&
      Config.Kind != protocol::Mode::Suite)
    Work.BeforeKilling = [&](Stop Reason) {
      probeThreads(instrumentedProcesses(), Reason, Shared);
    };
  Work.IsTarget = [&](ProcessId Pid) {
    std::vector<ProcessLog> Known = Shared.read().Processes;
    // Windows numbers its processes in its own way.
    return Host ||
           std::any_of(Known.begin(), Known.end(), [&](const ProcessLog &Each) {
             return Each.Pid == static_cast<uint64_t>(Pid);
           });
  };
  Shared.prepare(Config);
  if (Config.Tests != protocol::TestMode::None)
    Shared.setTestFiles(TestFiles);
  if (Config.Explores && KnownContexts)
    Shared.setKnownContexts(*KnownContexts);
  if (Rules && !Config.IsPlain && Config.Kind != protocol::Mode::Suite) {
    Rules->hand(Shared);
    listen(Work);
    Work.OnNotify = [this](const ResultSoFar &) { Rules->answer(Shared); };
  }
  Shared.header().Reaper = reaper().pid();
  Shared.header().LogTo = Work.Command.Foreground
                              ? protocol::LogPlace::StandardError
                          : Work.Echo ? protocol::LogPlace::Ring
                                      : protocol::LogPlace::Nowhere;
}

Observation Runner::run(const protocol::RunConfig &Config, Job Work) {
  prepare(Config, Work);
  bool IsShown = Work.Echo;
  JobResult Result = Processes.run(std::move(Work));
  if (IsShown)
    writeAll(StandardError, Shared.traceLog());
  Log Facts = Shared.read();
  if (Host) {
    Host->resolvePaths(Facts);
    Result.Ended.Status = Host->translateStatus(Result.Ended.Status, Facts);
  }
  return {std::move(Result), Config, std::move(Facts),
          Guard ? Guard->collect() : Effects()};
}

Observation Runner::runPausing(
    Job Work,
    const std::function<void(Channel &, const ResultSoFar &)> &OnLaunch) {
  protocol::RunConfig Config{protocol::Mode::Suite};
  prepare(Config, Work);
  listen(Work);
  // The sweeps that go on meanwhile look after the memory.
  Work.IsTarget = nullptr;
  Work.OnNotify = [&](const ResultSoFar &SoFar) { OnLaunch(Shared, SoFar); };
  return {Processes.run(std::move(Work)), Config, {}};
}

void Runner::consultJudge(const std::string &Judge, Observation &Run) {
  if (!Run.Out.whole()) {
    Run.Objection = fmt::format(
        "the output is more than the {} MB that a judge can be given",
        Output::WholeSize >> 20);
    return;
  }
  MemoryFile Input("overthrow-output");
  if (!writeAll(Input.descriptor(), *Run.Out.whole()))
    failWithErrno("cannot keep the output for the judge");
  seekTo(Input.descriptor(), 0);
  Environment Variables = trialEnvironment();
  Variables.set("OT_STATUS", std::to_string(exitCodeOf(Run.Ended.Status)));
  constexpr double Minute = 60;
  Job Work;
  Work.Command.Arguments = inShell(Judge);
  Work.Command.Variables = Variables.entries();
  Work.Command.Streams[0] = Input.descriptor();
  Work.Limits = {Minute, Minute, Minute};
  JobResult Ruling = Processes.run(std::move(Work));
  if (isHang(Ruling.Stopped))
    fail("--judge took more than a minute");
  Run.Stopped = Ruling.Stopped;
  if (Guard) {
    // The files that the judge writes are not the trial's, but are undone too.
    Effects Both = Guard->collect();
    Both.Files = std::move(Run.Outside.Files);
    Run.Outside = std::move(Both);
  }
  if (Ruling.Stopped == Stop::None && Ruling.Ended.Status)
    Run.Objection = trim(Ruling.Out.ending(5) + "\n" + Ruling.Err.ending(5));
}

} // namespace ot
