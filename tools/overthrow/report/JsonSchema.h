// The members of the JSON report, listed once for the reader and the writer.
//
// The writer treats need() and take() alike; for the reader, the second is
// optional. A member that is not stored as it is in the model goes through a
// local variable, which is set before and read back after.
#ifndef OT_REPORT_JSONSCHEMA_H
#define OT_REPORT_JSONSCHEMA_H

#include "report/Formats.h"
#include "report/Wording.h"
#include "support/Text.h"

namespace ot {

template <typename IO> void members(IO &Json, Frame &At) {
  Json.need("function", At.Function);
  Json.need("file", At.File);
  Json.need("line", At.Line);
  Json.take("column", At.Column);
  Json.take("module", At.Module);
  Json.take("offset", At.Offset);
  bool IsLibrary = !At.IsUsers;
  Json.take("library", IsLibrary);
  At.IsUsers = !IsLibrary;
  Json.takeIf(At.IsTest, "test", At.IsTest);
}

template <typename IO> void members(IO &Json, FailedCall &Failure) {
  Json.need("call", Failure.Call);
  Json.take("manner", Failure.How);
  Json.take("size", Failure.Size);
  Json.need("stack", Failure.Frames);
  Json.take("context", Failure.Context);
}

template <typename IO> void members(IO &Json, StackNote &Note) {
  std::vector<std::string> Caption{Note.Before, Note.After};
  Json.take("caption", Caption);
  Caption.resize(2);
  Note.Before = Caption[0];
  Note.After = Caption[1];
  // Format 1 has no other mark for it.
  Note.IsPathStart = Note.Before == PathStartCaption;
  Json.need("stack", Note.Frames);
}

template <typename IO> void members(IO &Json, PathStep &Step) {
  Json.need("how", Step.How);
  Json.need("frame", Step.Where);
  Json.take("value", Step.Value);
  Json.take("times", Step.Times);
  Json.take("drops_error", Step.DropsError);
}

template <typename IO> void members(IO &Json, Finding &Found) {
  Json.need("id", Found.Id);
  Json.take("fingerprint", Found.Fingerprint);
  Json.take("paths", Found.Paths);
  Json.take("tests", Found.Tests);
  Json.need("kind", Found.What);
  Json.take("summary", Found.Summary);
  Json.need("trials", Found.Trials);
  Json.take("order", Found.Order);
  Json.take("persistent", Found.Persistent);
  Json.take("flaky", Found.Flaky);
  Json.need("injected", Found.Injected);
  Json.takeIf(Found.Chain > 1, "chain", Found.Chain);
  members(Json, Found.Fault);
  Json.take("focus", Found.Fault.Focus);
  Json.take("start", Found.Start);
  Json.take("related", Found.Related);
  Json.take("message", Found.Message);
  Json.need("replay", Found.Replay);
  Json.takeIf(Found.Rules > 1, "rules", Found.Rules);
  Json.takeIf(!Found.Root.empty(), "root", Found.Root);
  Json.takeIf(!Found.Symptoms.empty(), "symptoms", Found.Symptoms);
  Json.takeIf(!Found.ErrorPath.empty(), "error_path", Found.ErrorPath);
}

template <typename IO> void members(IO &Json, ReachedSite &Site) {
  Json.need("frame", Site.Where);
  Json.need("state", Site.State);
  Json.take("listed", Site.IsListed);
  Json.takeIf(Site.NeedsFailure, "after_failure", Site.NeedsFailure);
}

template <typename IO> void members(IO &Json, OutcomeCounts &Counts) {
  for (size_t I = 0; I < Counts.size(); ++I) {
    std::string Name(outcomeName(static_cast<Outcome>(I)));
    std::replace(Name.begin(), Name.end(), ' ', '_');
    Json.take(Name, Counts[I]);
  }
}

template <typename IO> void members(IO &Json, Sharding &Split) {
  Json.need("count", Split.Count);
  Json.need("indexes", Split.Indexes);
  Json.need("points", Split.Points);
  Json.need("digest", Split.Digest);
}

template <typename IO> void members(IO &Json, Checkpoint &Saved) {
  Json.need("build", Saved.Build);
  Json.need("settings", Saved.Settings);
  Json.need("trials", Saved.Trials);
  Json.takeIf(Saved.Chained, "chained", Saved.Chained);
  Json.need("outcomes", Saved.Outcomes);
  Json.need("judged", Saved.Judged);
}

/// What the JSON says in words or sums, and the model in another way.
struct DerivedMembers {
  ExitCode Verdict = ExitClean;
  std::string Unit;
  uint64_t UnjudgedCount = 0, RerunTrials = 0;
  std::map<std::string, uint64_t> Unjudged = {};
};

template <typename IO>
void members(IO &Json, Report &Whole, DerivedMembers &Derived) {
  Json.need("verdict", Derived.Verdict);
  Json.take("command", Whole.Command);
  Json.take("folder", Whole.Folder);
  Json.takeIf(Whole.IsSuite, "suite", Whole.IsSuite);
  auto Points = Json.group("points");
  Points.need("seen", Whole.Seen);
  Points.take("unit", Derived.Unit);
  Points.take("filtered", Whole.Filtered);
  Points.take("chosen", Whole.Chosen);
  Points.takeIf(Whole.Chained, "chained", Whole.Chained);
  Points.need("tried", Whole.Tried);
  Points.need("incomplete", Derived.UnjudgedCount);
  Json.take("trials", Whole.Trials);
  Json.take("workers", Whole.Workers);
  auto Engines = Json.group("engines");
  Engines.take("fork", Whole.Forked);
  Engines.take("rerun", Derived.RerunTrials);
  Engines.take("reasons", Whole.Rerun);
  Json.take("outcomes", Whole.Outcomes);
  Json.take("unjudged", Derived.Unjudged);
  Json.take("seconds", Whole.Seconds);
  Json.take("notes", Whole.Notes);
  Json.need("findings", Whole.Findings);
  Json.take("test_findings", Whole.OfTests);
  Json.take("known", Whole.Known);
  Json.take("suppressed", Whole.Suppressed);
  Json.take("reachable", Whole.Reachable);
  Json.take("sites", Whole.Sites);
  Json.take("reached", Whole.Reached);
  Json.take("unreached", Whole.Unreached);
  Json.takeIf(Whole.Shards.Count, "shards", Whole.Shards);
  Json.takeIf(!Whole.Resume.Settings.empty(), "resume", Whole.Resume);
}

/// The words for each value of an enumeration, by its number.
inline std::vector<std::string_view> namesOf(Kind) {
  return {std::begin(__ot::KindNames), std::end(__ot::KindNames)};
}
inline std::vector<std::string_view> namesOf(Manner) {
  return {"", "error", "short", "interrupt"};
}
inline std::vector<std::string_view> namesOf(StepKind) {
  return {"return", "exception", "longjmp", "cut"};
}
inline std::vector<std::string_view> namesOf(SiteState) {
  return {std::begin(SiteStateNames), std::end(SiteStateNames)};
}
inline std::vector<std::string_view> namesOf(ExitCode) {
  return {"clean", "findings", "", "incomplete"};
}

} // namespace ot

#endif
