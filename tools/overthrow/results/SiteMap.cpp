#include "results/SiteMap.h"

#include "overthrow/runtime_abi.h"
#include "report/Merge.h"
#include "support/Text.h"

#include <set>

namespace ot {

static std::map<SitePlace, Frame> listedSites(const std::vector<Log> &CleanLogs,
                                              Symbols &Names) {
  std::set<std::string> Paths;
  for (const Log &Clean : CleanLogs) {
    for (const auto &[Key, Module] : Clean.Modules)
      Paths.insert(Module.Path);
    for (const ProcessLog &Process : Clean.Processes)
      Paths.insert(Process.Executable);
  }
  std::map<SitePlace, Frame> Sites;
  for (const std::string &Path : Paths)
    for (std::string_view Text :
         split(Names.fileOf(Path).section(OT_SITE_SECTION), '\0'))
      if (Frame Site = parseSite(Text); !Text.empty() && Site.IsUsers)
        Sites.emplace(placeOf(Site), Site);
  return Sites;
}

/// A call inside a library counts for the user's call that led to it.
static Frame siteOf(const RawPlace &Context, Symbols &Names) {
  if (Frame Site = parseSite(Context.Text);
      !Context.Text.empty() && Site.IsUsers)
    return Site;
  Stack Frames = Names.resolve(Context);
  const Frame *Users = firstUsersFrame(Frames);
  return Users && Users->Line ? *Users : Frame();
}

void mapSites(const std::vector<Log> &CleanLogs, const ContextStates &States,
              Symbols &Names, Report &Result) {
  std::map<SitePlace, Frame> Unreached = listedSites(CleanLogs, Names);
  Result.Sites = Unreached.size();
  std::set<uint64_t> Done;
  std::vector<ReachedSite> Reached;
  for (const Log &Clean : CleanLogs)
    for (const ProcessLog &Process : Clean.Processes)
      for (const auto &Each : Process.Contexts) {
        auto State = States.find(Each.Context);
        bool WasTried = State != States.end();
        // Symbolizing every context would cost more than the trials of a shard.
        if (!Done.insert(Each.Context).second ||
            (!WasTried && Each.Where.Text.empty()))
          continue;
        Frame Site =
            WasTried ? siteOf(Each.Where, Names) : parseSite(Each.Where.Text);
        if (Site.IsUsers)
          Reached.push_back({Site,
                             WasTried ? State->second : SiteState::NotTried,
                             Unreached.erase(placeOf(Site)) != 0});
      }
  mergeSites(Result.Reached, Reached);
  for (auto &[Place, Site] : Unreached)
    Result.Unreached.push_back(std::move(Site));
}

} // namespace ot
