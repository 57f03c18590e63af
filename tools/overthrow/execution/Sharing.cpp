#include "execution/Sharing.h"

#include "execution/Profiles.h"
#include "sandbox/VaryingNames.h"
#include "support/Files.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace ot {

/// One view for the whole working folder lets files move about within it.
static void addView(std::vector<std::string> &Folders,
                    const std::string &Path) {
  std::string Here = fs::current_path().generic_string();
  std::string Folder =
      isWithin(Path, Here) && Here != "/" ? Here : folderOf(Path);
  for (std::error_code Ignored; !fs::is_directory(Folder, Ignored);)
    Folder = folderOf(Folder);
  for (const std::string &Each : Folders)
    if (isWithin(Folder, Each))
      return;
  Folders.erase(std::remove_if(Folders.begin(), Folders.end(),
                               [&](const std::string &Each) {
                                 return isWithin(Each, Folder);
                               }),
                Folders.end());
  Folders.push_back(Folder);
}

Sharing planSharing(const TrialOptions &Options, const Effects &First,
                    const Effects &Second) {
  Sharing Plan;
  SandboxConfig &Config = Plan.SideBySide;
  auto Share = [&](const std::string &What) {
    Plan.Conflict = "they all use " + What;
  };
  for (const Effects *Run : {&First, &Second}) {
    Config.Servers.insert(Run->Servers.begin(), Run->Servers.end());
    Config.Signalled.insert(Run->Signalled.begin(), Run->Signalled.end());
    Plan.ChangesNothing &= Run->Files.empty() && Run->Listeners.empty() &&
                           !Run->UsedInheritedFile && !Run->WritesUnnamedFile;
  }
  Config.HasNeighbours = true;
  Config.PrivateNames = varyingNames(First, Second);
  Config.MayListen = Options.Independent || !First.Listeners.empty();

  for (const std::string &Port : First.Listeners)
    if (Second.Listeners.count(Port) && !Options.Independent &&
        !std::exchange(Config.OwnNetwork, true))
      Share(Port);
  uint64_t Bytes = 0;
  for (const auto &[Path, Change] : First.Files) {
    Bytes += std::max(Change.Before.Size, Change.After.Size);
    if (!Second.Files.count(Path))
      continue;
    if (Config.ViewFolders.empty())
      Share(displayPath(Path));
    addView(Config.ViewFolders, Path);
  }
  // A view copies each file that is changed, into memory.
  Plan.ViewsWouldDo = Bytes <= SandboxConfig::MaxViewBytes;
  for (const std::string &Folder : Config.ViewFolders)
    Plan.ViewsWouldDo &=
        Folder != "/" && !(isWithin(Options.ProfileFolder, Folder) &&
                           Profiles::existIn(Options.ProfileFolder));
  for (const std::string &Address : Config.Servers) {
    Plan.ViewsWouldDo &= !Config.OwnNetwork || Address[0] == '/';
    if (!isSystemService(Address))
      Plan.Servers.push_back(displayPath(Address));
  }
  Plan.ChangesNothing &= Plan.Servers.empty();
  if ((!Plan.Servers.empty() || Options.NoSandbox || First.UsedInheritedFile) &&
      !Options.Independent) {
    Share(Plan.Servers.empty() ? "a file that the sweep was started with"
                               : Plan.Servers[0]);
    Plan.ViewsWouldDo = false;
  }
  // No view is made for a lock: it may guard what a view does not copy.
  for (const std::string &Path : First.Locks)
    if (Second.Locks.count(Path) &&
        std::none_of(Config.ViewFolders.begin(), Config.ViewFolders.end(),
                     [&](const auto &Each) { return isWithin(Path, Each); })) {
      Share("a lock on " + displayPath(Path));
      Plan.ViewsWouldDo = false;
    }
  if (First.UsesIpcKey) {
    Share("a System V key");
    Plan.ViewsWouldDo = false;
  }
  if (Options.NoSandbox && !Plan.Conflict.empty()) {
    Plan.Conflict = "--no-sandbox hides whether they write files";
    Plan.ViewsWouldDo = false;
  }
  return Plan;
}

} // namespace ot
