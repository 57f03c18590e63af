#include "report/Json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace ot {

using Json = nlohmann::ordered_json;

constexpr int Format = 1;

static Json stackJson(const Stack &Frames) {
  Json List = Json::array();
  for (const Frame &Each : Frames)
    List.push_back({{"function", Each.Function},
                    {"file", Each.File},
                    {"line", Each.Line},
                    {"column", Each.Column},
                    {"module", Each.Module},
                    {"offset", Each.Offset},
                    {"library", !Each.IsUsers}});
  return List;
}

static Json findingJson(const Finding &Found) {
  Json Injected = Json::array();
  for (const FailedCall &Each : Found.Injected)
    Injected.push_back({{"call", Each.Call},
                        {"size", Each.Size ? Json(*Each.Size) : Json()},
                        {"stack", stackJson(Each.Frames)}});
  return {{"id", Found.Id},
          {"kind", kindName(Found.What)},
          {"summary", Found.Summary},
          {"trials", Found.Trials},
          {"persistent", Found.Persistent},
          {"injected", Injected},
          {"caption", Json::array({Found.Fault.Before, Found.Fault.After})},
          {"stack", stackJson(Found.Fault.Frames)},
          {"message", Found.Message},
          {"replay", Found.Replay}};
}

static const char *verdictOf(const Report &Result) {
  ExitCode Code = Result.exitCode();
  return Code == ExitClean      ? "clean"
         : Code == ExitFindings ? "findings"
                                : "incomplete";
}

std::string writeJson(const Report &Result) {
  Json Outcomes, Findings = Json::array();
  for (size_t I = 0; I < OutcomeCount; ++I) {
    std::string Name(outcomeName(static_cast<Outcome>(I)));
    std::replace(Name.begin(), Name.end(), ' ', '_');
    Outcomes[Name] = Result.Outcomes[I];
  }
  for (const Finding &Each : Result.Findings)
    Findings.push_back(findingJson(Each));
  Json Whole = {{"format", Format},
                {"verdict", verdictOf(Result)},
                {"command", Result.Command},
                {"points",
                 {{"seen", Result.Seen},
                  {"chosen", Result.Chosen},
                  {"tried", Result.Tried},
                  {"incomplete", Result.incomplete()}}},
                {"trials", Result.Trials},
                {"outcomes", Outcomes},
                {"unjudged", Result.Unjudged},
                {"seconds", Result.Seconds},
                {"notes", Result.Notes},
                {"findings", Findings}};
  return Whole.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace ot
