#include "report/Json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace ot {

using Json = nlohmann::ordered_json;

static Json frameJson(const Frame &Each) {
  return {{"function", Each.Function}, {"file", Each.File},
          {"line", Each.Line},         {"column", Each.Column},
          {"module", Each.Module},     {"offset", Each.Offset},
          {"library", !Each.IsUsers}};
}

static Json stackJson(const Stack &Frames) {
  Json List = Json::array();
  for (const Frame &Each : Frames)
    List.push_back(frameJson(Each));
  return List;
}

static Json captionJson(const Scene &Shown) {
  return Json::array({Shown.Before, Shown.After});
}

static Json findingJson(const Finding &Found) {
  Json Injected = Json::array(), Related = Json::array();
  for (const Scene &Each : Found.Related)
    Related.push_back(
        {{"caption", captionJson(Each)}, {"stack", stackJson(Each.Frames)}});
  for (const FailedCall &Each : Found.Injected)
    Injected.push_back({{"call", Each.Call},
                        {"manner", Each.Manner},
                        {"size", Each.Size ? Json(*Each.Size) : Json()},
                        {"stack", stackJson(Each.Frames)},
                        {"context", Each.Context}});
  Json Whole = {{"id", Found.Id},
                {"fingerprint", Found.Fingerprint},
                {"paths", Found.Paths},
                {"tests", Found.Tests},
                {"kind", kindName(Found.What)},
                {"summary", Found.Summary},
                {"trials", Found.Trials},
                {"order", Found.Order},
                {"persistent", Found.Persistent},
                {"flaky", Found.Flaky},
                {"injected", Injected},
                {"caption", captionJson(Found.Fault)},
                {"stack", stackJson(Found.Fault.Frames)},
                {"focus", Found.Fault.Focus},
                {"start", stackJson(Found.Start)},
                {"related", Related},
                {"message", Found.Message},
                {"replay", Found.Replay}};
  for (const PathStep &Each : Found.ErrorPath)
    Whole["error_path"].push_back({{"how", Each.How},
                                   {"frame", frameJson(Each.Where)},
                                   {"value", Each.Value},
                                   {"times", Each.Times},
                                   {"drops_error", Each.DropsError}});
  return Whole;
}

static Json findingsJson(const std::vector<Finding> &Findings) {
  Json List = Json::array();
  for (const Finding &Each : Findings)
    List.push_back(findingJson(Each));
  return List;
}

static const char *verdictOf(const Report &Result) {
  ExitCode Code = Result.exitCode();
  return Code == ExitClean      ? "clean"
         : Code == ExitFindings ? "findings"
                                : "incomplete";
}

std::string jsonName(Outcome Named) {
  std::string Name(outcomeName(Named));
  std::replace(Name.begin(), Name.end(), ' ', '_');
  return Name;
}

static Json outcomesJson(const std::array<uint64_t, OutcomeCount> &Counts) {
  Json Outcomes;
  for (size_t I = 0; I < OutcomeCount; ++I)
    Outcomes[jsonName(static_cast<Outcome>(I))] = Counts[I];
  return Outcomes;
}

std::string writeJson(const Report &Result) {
  Json Whole = {{"format", JsonFormat},
                {"verdict", verdictOf(Result)},
                {"command", Result.Command},
                {"folder", Result.Folder},
                {"points",
                 {{"seen", Result.Seen},
                  {"unit", Result.Unit},
                  {"filtered", Result.Filtered},
                  {"chosen", Result.Chosen},
                  {"tried", Result.Tried},
                  {"incomplete", Result.incomplete()}}},
                {"trials", Result.Trials},
                {"workers", Result.Workers},
                {"engines",
                 {{"fork", Result.Forked},
                  {"rerun", Result.Trials - Result.Forked},
                  {"reasons", Result.Rerun}}},
                {"outcomes", outcomesJson(Result.Outcomes)},
                {"unjudged", Result.Unjudged},
                {"seconds", Result.Seconds},
                {"notes", Result.Notes},
                {"findings", findingsJson(Result.Findings)},
                {"known", findingsJson(Result.Known)},
                {"suppressed", findingsJson(Result.Suppressed)},
                {"reachable", findingsJson(Result.Reachable)},
                {"sites", Result.Sites},
                {"reached", Json::array()},
                {"unreached", stackJson(Result.Unreached)}};
  for (const ReachedSite &Each : Result.Reached)
    Whole["reached"].push_back(
        {{"frame", frameJson(Each.Where)},
         {"state", SiteStateNames[static_cast<size_t>(Each.State)]},
         {"listed", Each.IsListed}});
  if (const Sharding &Split = Result.Shards; Split.Count)
    Whole["shards"] = {{"count", Split.Count},
                       {"indexes", Split.Indexes},
                       {"points", Split.Points},
                       {"digest", Split.Digest}};
  if (const Checkpoint &Saved = Result.Resume; !Saved.Settings.empty())
    Whole["resume"] = {{"build", Saved.Build},
                       {"settings", Saved.Settings},
                       {"trials", Saved.Trials},
                       {"outcomes", outcomesJson(Saved.Outcomes)},
                       {"judged", Saved.Judged}};
  return Whole.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace ot
