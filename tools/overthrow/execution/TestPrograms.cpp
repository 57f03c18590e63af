#include "execution/TestPrograms.h"

#include "frameworks/Framework.h"
#include "trial/Emulator.h"

namespace ot {

SourceList sourcesOf(const Log &Facts, const Symbols &Names) {
  std::set<std::string> Paths;
  for (const ProcessLog &Each : Facts.Processes)
    Paths.insert(Each.Executable);
  for (const auto &[Key, Module] : Facts.Modules)
    Paths.insert(Module.Path);
  SourceList Sources;
  for (const std::string &Path : Paths)
    Sources.add(Path, ObjectFile(Names.sourceOf(Path)));
  return Sources;
}

TestCode guessTestCode(const TrialOptions &Options) {
  if (Options.KnownTests)
    return *Options.KnownTests;
  std::string Program = programOf(Options.Command);
  SourceList Sources;
  Sources.add(Program, ObjectFile(Program));
  return {Sources, Options.TestRules};
}

protocol::TestMode testModeOf(const TrialOptions &Options,
                              const TestCode &Tests) {
  using protocol::TestMode;
  if (Tests.empty())
    return Options.KnownTests ? TestMode::CodeUnderTest : TestMode::None;
  // A library that is not instrumented cannot be told from its caller.
  return Options.IncludesTests || Options.AlsoFail != protocol::Libraries::None
             ? TestMode::WithTests
             : TestMode::CodeUnderTest;
}

void learnFrameworks(const Log &Clean, Symbols &Names,
                     protocol::RunConfig &Config) {
  if (Names.testCode().empty())
    return;
  std::set<uint64_t> Ends;
  for (const ProcessLog &Process : Clean.Processes)
    for (const auto &Each : Process.Contexts) {
      const std::vector<uint64_t> &Frames = Each.Where.Frames;
      bool IsInTest = false;
      for (size_t I = 1; I < Frames.size(); ++I) {
        const Frame &Callee = Names.callsAt(Frames[I - 1]).back(),
                    &Caller = Names.callsAt(Frames[I]).front();
        if (!(IsInTest |= Callee.IsTest))
          continue;
        Config.ForksTests |= Process.IsForked && forksTests(Caller);
        if (frameworkAt(Callee, Caller)) {
          Ends.insert(Frames[I]);
          break;
        }
      }
    }
  std::copy_n(Ends.begin(), std::min(Ends.size(), std::size(Config.TestEnds)),
              Config.TestEnds);
}

} // namespace ot
