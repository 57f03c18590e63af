#include "trial/PlanServer.h"

#include "supervisor/NotifyPipe.h"
#include "support/Error.h"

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

void PlanServer::hand(Channel &Shared) const {
  Shared.header().PlanElements = Elements;
  Shared.setPlan(Packed);
}

bool PlanServer::answer(Channel &Shared) {
  protocol::SymbolRequest &Request = Shared.header().Symbolize;
  if (!Request.Pending)
    return false;
  std::lock_guard Guard(Mutex);
  if (!Names.knowsModuleOf(Request.Frame))
    Names.addModules(Shared.read().Modules);
  snprintf(Request.Sites, sizeof Request.Sites, "%s",
           asSites(Names.resolve(std::vector{Request.Frame})).c_str());
  Request.Pending = 0;
  wakeWaiter(&Request.Pending);
  return true;
}

std::shared_ptr<PlanServer> servePlan(const PlanChoice &Chosen) {
  return Chosen.empty() ? nullptr : std::make_shared<PlanServer>(Chosen.read());
}

} // namespace ot
