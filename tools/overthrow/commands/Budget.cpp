#include "commands/Commands.h"

#include "support/Error.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace ot {

int budgetCommand(const Limits &Request, bool AsJson) {
  Budget Shares(Request);
  if (AsJson) {
    using Json = nlohmann::ordered_json;
    auto Number = [](std::optional<uint64_t> Value) {
      return Value ? Json(*Value) : Json();
    };
    Json Whole = {{"limit_mb", Number(Shares.LimitMb)},
                  {"source", Shares.Source},
                  {"target_mb", Number(Shares.TargetMb)},
                  {"engine_mb", Number(Shares.EngineMb)},
                  {"processors", usableProcessors()}};
    fmt::print("{}\n",
               Whole.dump(1, ' ', false, Json::error_handler_t::replace));
    return ExitClean;
  }
  auto Text = [](std::optional<uint64_t> Value) {
    return Value ? std::to_string(*Value) : "none";
  };
  fmt::print("limit_mb: {}\nsource: {}\ntarget_mb: {}\nengine_mb: "
             "{}\nprocessors: {}\n",
             Text(Shares.LimitMb), printable(Shares.Source),
             Text(Shares.TargetMb), Text(Shares.EngineMb), usableProcessors());
  return ExitClean;
}

} // namespace ot
