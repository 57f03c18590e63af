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
  protocol::Orders Given{protocol::Mode::Run};
  prepare(Given, Work);
  Bell Rung;
  Shared.setBell(Rung);
  Shared.setRules(packPlan(Rules, Shared.header().PlanElements));
  Work.Bell = Rung.descriptor();
  Work.OnBell = [&](const JobResult &) {
    protocol::Question &Asked = Shared.header().Asked;
    if (!Names.knowsModuleOf(Asked.Frame))
      Names.addModules(Shared.read().Modules);
    snprintf(Asked.Answer, sizeof Asked.Answer, "%s",
             asSites(Names.resolve(std::vector{Asked.Frame})).c_str());
    Asked.Pending = 0;
    wakeWaiter(&Asked.Pending);
  };
  JobResult Result = Processes.run(std::move(Work));
  return {std::move(Result), Given, Shared.read()};
}

} // namespace ot
