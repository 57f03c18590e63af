#include "results/SiteMap.h"

#include "overthrow/internal/marks.h"
#include "overthrow/runtime_abi.h"
#include "results/AllocatorCalls.h"
#include "support/Text.h"

namespace ot {

static std::set<std::string> modulesOf(const std::vector<Log> &CleanLogs) {
  std::set<std::string> Paths;
  for (const Log &Clean : CleanLogs) {
    for (const auto &[Key, Module] : Clean.Modules)
      Paths.insert(Module.Path);
    for (const ProcessLog &Process : Clean.Processes)
      Paths.insert(Process.Executable);
  }
  return Paths;
}

/// A call inside a library counts for the user's call that led to it.
static Frame siteOf(const RawPlace &Context, const Stack &Frames) {
  if (Frame Site = parseSite(Context.Text);
      !Context.Text.empty() && Site.IsUsers)
    return Site;
  const Frame *Users = firstUsersFrame(Frames);
  return Users && Users->Line ? *Users : Frame();
}

/// Enough for the wrappers around a call that has a site.
static Stack innerFrames(const RawPlace &Context, Symbols &Names) {
  constexpr size_t MaxWrappers = 4;
  if (Context.Text.empty() || !parseSite(Context.Text).IsUsers)
    return {};
  auto Begin = Context.Frames.begin();
  return Names.resolve(
      {Begin, Begin + std::min(Context.Frames.size(), MaxWrappers)},
      Context.Text);
}

void mapSites(const std::vector<Log> &CleanLogs,
              const std::vector<NewContext> &OfErrorPaths,
              const ContextStates &States, Symbols &Names, Report &Result) {
  Stack Listed;
  AllocatorCalls Indirect;
  for (const std::string &Path : modulesOf(CleanLogs)) {
    for (std::string_view Text :
         split(Names.fileOf(Path).section(OT_SITE_SECTION), '\0'))
      if (!Text.empty())
        Listed.push_back(parseSite(Text));
    Indirect.add(Names.fileOf(Path).section(OT_SIZED_CALL_SECTION));
  }

  std::set<uint64_t> Done;
  std::vector<ReachedSite> Reached;
  auto Add = [&](const Recorded<protocol::ContextFacts> &Each,
                 bool NeedsFailure) {
    if (!Done.insert(Each.Context).second)
      return;
    auto Tried = States.find(Each.Context);
    SiteState State =
        Tried == States.end() ? SiteState::NotTried : Tried->second;
    // Symbolizing every context would cost more than the trials of a shard.
    Stack Frames = Tried != States.end() ? Names.resolve(Each.Where)
                                         : innerFrames(Each.Where, Names);
    Stack Calls = Indirect.learn(Frames);
    Calls.push_back(siteOf(Each.Where, Frames));
    for (const Frame &Site : Calls)
      if (Site.IsUsers && !Names.testCode().contains(Site))
        Reached.push_back({Site, State, false, NeedsFailure});
  };
  for (const Log &Clean : CleanLogs)
    for (const ProcessLog &Process : Clean.Processes)
      for (const auto &Each : Process.Contexts)
        Add(Each, false);
  for (const NewContext &Each : OfErrorPaths)
    Add(Each, true);

  std::map<SitePlace, Frame> Unreached;
  for (const Stack &Sites : {Listed, Indirect.sites()})
    for (const Frame &Site : Sites)
      if (Site.IsUsers && !Names.testCode().contains(Site))
        Unreached.emplace(placeOf(Site), Site);
  Result.Sites = Unreached.size();
  // No run lists what a persistent trial reaches, but a finding may show it.
  for (const Finding &Found : Result.Findings)
    for (const FailedCall &Each : Found.Injected)
      if (const Frame *At = firstUsersFrame(Each.Frames);
          At && Unreached.count(placeOf(*At)))
        Reached.push_back({*At, SiteState::NotTried, false, true});
  mergeSites(Result.Reached, Reached);
  for (ReachedSite &Each : Result.Reached)
    Each.IsListed = Unreached.erase(placeOf(Each.Where)) != 0;
  for (auto &[Place, Site] : Unreached)
    Result.Unreached.push_back(std::move(Site));
}

} // namespace ot
