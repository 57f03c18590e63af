#include "sweep/Coverage.h"

#include "overthrow/runtime_abi.h"
#include "support/Text.h"

#include <set>

namespace ot {

void listUnreachedSites(const std::vector<Log> &Surveys, Symbols &Names,
                        Report &Result) {
  // By place alone: a template has one site, however many instances it has.
  auto PlaceOf = [](const Frame &Site) {
    return std::tuple(Site.File, Site.Line, Site.Column,
                      Site.Line ? "" : Site.Function);
  };
  std::set<std::string> Paths;
  std::set<std::string_view> ReachedTexts;
  for (const Log &Survey : Surveys) {
    for (const auto &[Key, Module] : Survey.Modules)
      Paths.insert(Module.Path);
    for (const ProcessLog &Process : Survey.Processes) {
      Paths.insert(Process.Executable);
      for (const auto &Context : Process.Contexts)
        ReachedTexts.insert(Context.Where.Text);
    }
  }
  std::map<decltype(PlaceOf({})), Frame> Sites;
  for (const std::string &Path : Paths)
    for (std::string_view Text :
         split(Names.fileOf(Path).section(OT_SITE_SECTION), '\0'))
      if (Frame Site = parseSite(Text); !Text.empty() && Site.IsUsers)
        Sites.emplace(PlaceOf(Site), Site);
  Result.Sites = Sites.size();
  for (std::string_view Text : ReachedTexts)
    Sites.erase(PlaceOf(parseSite(Text)));
  for (auto &[Place, Site] : Sites)
    Result.Unreached.push_back(std::move(Site));
}

} // namespace ot
