#include "results/SiteMap.h"

#include "judge/StackSearch.h"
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

static std::string keyOf(Stack::const_iterator Begin,
                         Stack::const_iterator End) {
  std::string Key;
  for (; Begin != End; ++Begin)
    Key += Begin->location() + "\n";
  return Key;
}

/// For the stack of each failed call in a finding, its innermost frame in a
/// function that the finding names. The wrappers further in are not at fault.
static std::map<std::string, Frame> callsAtFault(const Report &Result) {
  std::map<std::string, Frame> Calls;
  for (const Finding &Found : Result.Findings) {
    Stack Named = byCall(Found.Start);
    if (const Frame *At = Found.Fault.subject())
      Named.push_back(*At);
    for (const StackNote &Note : Found.Related)
      if (const Frame *At = Note.subject())
        Named.push_back(*At);
    for (const FailedCall &Each : Found.Injected) {
      Stack From = firstShared(Each.Frames, Named);
      if (From.empty() || From[0].IsTest)
        From = ownerOf(Each.Frames);
      if (From.empty() || !From[0].IsUsers || !From[0].Line)
        continue;
      // One site may have many addresses, and shards must agree.
      From[0].Module.clear();
      From[0].Offset = 0;
      Calls.emplace(keyOf(Each.Frames.begin(), Each.Frames.end()), From[0]);
    }
  }
  return Calls;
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

  const std::map<std::string, Frame> AtFault = callsAtFault(Result);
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
    auto Mark = [&](const Frame &Site) {
      if (Site.IsUsers && !Names.testCode().contains(Site))
        Reached.push_back({Site, State, false, NeedsFailure});
    };
    // A finding leaves out the frame of an allocator that fails as a whole.
    for (size_t Skip = 0; State == SiteState::Faulty &&
                          Skip < std::min<size_t>(Frames.size(), 2);
         ++Skip)
      if (auto Call = AtFault.find(keyOf(Frames.begin() + Skip, Frames.end()));
          Call != AtFault.end()) {
        Mark(Call->second);
        State = SiteState::Handled;
      }
    std::for_each(Calls.begin(), Calls.end(), Mark);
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
