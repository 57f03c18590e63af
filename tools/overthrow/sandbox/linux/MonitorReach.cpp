// The part of the monitor that keeps signals and connections inside a command.
#include "sandbox/linux/Monitor.h"

#include <algorithm>
#include <fmt/format.h>

namespace ot {

std::string Monitor::portOf(const std::string &Address) {
  return Address[0] == '/' || Address[0] == '@'
             ? Address
             : "port " + Address.substr(Address.rfind(':') + 1);
}

bool Monitor::isEmulatorsOwn(const HeldCall &Call) const {
  const std::vector<std::string> &Folders = Config.EmulatorFolders;
  auto IsOwn = [&](const std::string &Path) {
    return std::any_of(
        Folders.begin(), Folders.end(),
        [&](const std::string &Each) { return isWithin(Path, Each); });
  };
  if (Folders.empty())
    return false;
  // It signals its own processes, which are beside the reaper's.
  if (Call.What == Action::Signal)
    return !reachesOutside(getpid(), Call.Thread, Call.Target) &&
           Call.Target != Root;
  if (Call.Path.empty())
    return !Call.Addresses.empty() &&
           std::all_of(Call.Addresses.begin(), Call.Addresses.end(), IsOwn);
  return IsOwn(Call.Path) && (Call.Source.empty() || IsOwn(Call.Source));
}

CallAnswer Monitor::onConnect(const std::string &Address) {
  Effects &Seen = Run.Seen;
  bool IsPath = Address[0] == '/', IsPort = portOf(Address) != Address;
  bool IsListened = Seen.Listeners.count(portOf(Address));
  if (IsPath   ? Seen.Files.count(Address) || !FileNode(Address).Exists
      : IsPort ? OwnPorts.count(Address) ||
                     (!Config.Servers.count(Address) &&
                      isCommandsPort(Root, Address, IsListened))
               : IsListened) {
    level();
    OwnPorts.insert(Address);
    return std::nullopt;
  }
  if (!isTrial())
    Config.Servers.insert(Address);
  bool IsAllowed = Config.Servers.count(Address);
  (IsAllowed ? level().Seen.Servers : level().Seen.RefusedServers)
      .insert(Address);
  return IsAllowed ? CallAnswer() : ECONNREFUSED;
}

CallAnswer Monitor::onSignal(const HeldCall &Call) {
  // Signal 0 to one process only asks whether it lives.
  if ((!Call.Signal && Call.Target > 0) ||
      !reachesOutside(Root, Call.Thread, Call.Target))
    return std::nullopt;
  std::string Target = Call.Target == -1     ? "every process"
                       : Call.Target == Root ? "the command's parent"
                       : Call.Target < 0
                           ? fmt::format("process group {}", -Call.Target)
                           : fmt::format("process {}", Call.Target);
  if (!isTrial()) {
    Config.Signalled.insert(Target);
    level().Seen.Signalled.insert(Target);
    return std::nullopt;
  }
  // The program means to send it, so it is dropped in silence.
  if (Config.Signalled.count(Target))
    return 0;
  if (auto &Stray = level().Seen.StraySignals; Stray.empty())
    Stray.push_back({Target, Call.Signal, nowWithStack(Call.Thread)});
  return EPERM;
}

} // namespace ot
