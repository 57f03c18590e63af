#include "trials/Launches.h"

#include "channel/Channel.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "platform/Process.h"
#include "support/System.h"

#include <climits>
#include <cstring>

namespace __ot {

using namespace protocol;

static void recordSetting(Setting What, const char *Text) {
  appendRecord(SettingFacts{What}, {nullptr, 0, Text, strlen(Text)});
}

static bool IsLaunched;

bool wasLaunched() { return IsLaunched; }

void recordLaunchsEnd(int Status) {
  if (IsLaunched && isAnnouncedProcess())
    appendRecord(
        ExitFacts{ExitKind::MainReturned, static_cast<uint8_t>(Status), false});
}

void announceLaunch() {
  IsLaunched = true;
  visitModules([](Module &Each) {
    if (Each.Role == ModuleRole::Other)
      announceModule(Each);
  });
  visitArguments(
      [](const char *Each) { recordSetting(Setting::Argument, Each); });
  if (char Folder[4096]; findCurrentFolder(Folder, sizeof Folder))
    recordSetting(Setting::Folder, Folder);
  for (char **Each = environment(); channel().NotifyPath[0] && *Each; ++Each)
    recordSetting(Setting::Variable, *Each);
  LaunchFacts *Facts = appendRecord(
      LaunchFacts{0, 0, leadsSession() && parentId() == channel().Reaper});
  if (!Facts)
    return;
  Facts->Position =
      reinterpret_cast<char *>(&Facts->Released) - channel().Records;
  if (channel().NotifyPath[0] && notifyTool(channel().NotifyPath))
    awaitChange(&Facts->Released, 0);
}

} // namespace __ot
