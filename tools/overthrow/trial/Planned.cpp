// One run under a plan, whose triggers may ask for the names in their stacks.
#include "plan/Plan.h"
#include "support/Error.h"
#include "symbols/Symbols.h"
#include "trial/Runner.h"

#include <algorithm>
#include <filesystem>

namespace ot {

static std::string asSites(const Stack &Calls) {
  std::string Lines;
  for (const Frame &Each : Calls) {
    std::error_code Ignored;
    std::string File =
        Each.File.empty()
            ? ""
            : std::filesystem::absolute(Each.File, Ignored).string();
    std::string Site = fmt::format("{}:{}:{}\t{}", File, Each.Line, Each.Column,
                                   Each.Function);
    std::replace(Site.begin(), Site.end(), '\n', ' ');
    Lines += Site + "\n";
  }
  return Lines;
}

Observation Runner::runPlanned(Job Work, const Plan &Rules, Symbols &Names) {
  protocol::RunConfig Config{protocol::Mode::Run};
  prepare(Config, Work);
  listen(Work);
  Shared.setPlan(packPlan(Rules, Shared.header().PlanElements));

  Work.OnNotify = [&](const JobResult &) {
    protocol::SymbolRequest &Request = Shared.header().Symbolize;
    if (!Names.knowsModuleOf(Request.Frame))
      Names.addModules(Shared.read().Modules);
    snprintf(Request.Sites, sizeof Request.Sites, "%s",
             asSites(Names.resolve(std::vector{Request.Frame})).c_str());
    Request.Pending = 0;
    wakeWaiter(&Request.Pending);
  };
  JobResult Result = Processes.run(std::move(Work));
  return {std::move(Result), Config, Shared.read()};
}

} // namespace ot
