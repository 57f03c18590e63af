#include "judge/Findings.h"

#include "overthrow/hash.h"
#include "support/Files.h"

namespace ot {

static std::string fingerprint(Kind What, const Stack &Cause, Sources &Files) {
  std::string Key(kindName(What));
  for (const Frame &Each : Cause) {
    Key += fmt::format("\n{} {} ", stableName(Each), fileName(Each.File));
    for (unsigned char Letter : Files.line(Each))
      if (!isspace(Letter))
        Key += Letter;
  }
  return fmt::format("{:016x}", __ot::hashBytes(Key.data(), Key.size()));
}

Finding toFinding(const Diagnostic &Seen, Sources &Files) {
  Finding Result;
  Result.Id = Seen.id();
  Result.Rules = Finding::CurrentRules;
  Result.Fingerprint = fingerprint(Seen.What, Seen.Cause, Files);
  if (const Stack &Start = Seen.ErrorPathStart;
      !Start.empty() && Start[0].Line) {
    Result.Start = Start;
    Result.Paths = {fingerprint(Seen.What, Start, Files)};
  }
  if (!Seen.IgnoredAt.empty())
    Result.Root = fingerprint(Kind::WrongOutput, Seen.IgnoredAt, Files);
  Result.What = Seen.What;
  Result.Summary = Seen.Summary;
  Result.Trials = 1;
  Result.Injected = Seen.Injected;
  Result.Chain = Seen.Chain;
  Result.Persistent = Seen.Persistent;
  Result.Fault = Seen.Where;
  if (Seen.Test)
    Result.Tests = {*Seen.Test};
  Result.Related = Seen.Related;
  if (!Seen.IgnoredAt.empty() && Seen.Seen != Symptom::WrongOutput)
    Result.Related.push_back({"the failure is ignored in", Seen.IgnoredAt});
  Result.ErrorPath = Seen.ErrorPath;
  Result.Message = Seen.Message;
  return Result;
}

Report reportOnRun(const Verdict &Judgement, const std::string &Replay) {
  Report Result;
  Sources Files;
  for (auto [From, To] : {std::pair(&Judgement.Diagnostics, &Result.Findings),
                          std::pair(&Judgement.OfTests, &Result.OfTests),
                          std::pair(&Judgement.Reachable, &Result.Reachable)})
    for (const Diagnostic &Each : *From)
      To->emplace_back(toFinding(Each, Files)).Replay = Replay;
  Result.Trials = 1;
  ++Result.count(Judgement.Result);
  if (Judgement.Unjudged)
    Result.Unjudged[*Judgement.Unjudged] = 1;
  return Result;
}

} // namespace ot
