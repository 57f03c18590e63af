#include "governor/Budget.h"

#include "support/Error.h"
#include "support/Quantities.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

static std::optional<uint64_t> fromVariable(const char *Name) {
  const char *Text = getenv(Name);
  if (!Text || trim(Text).empty())
    return std::nullopt;
  try {
    return parseMegabytes(Text);
  } catch (const std::runtime_error &Error) {
    fail("{}={}: {}", Name, shellWord(printable(Text)), Error.what());
  }
}

Budget::Budget(const Limits &Asked)
    : LimitMb(Asked.MemoryMb ? Asked.MemoryMb : fromVariable(LimitVariable)),
      TargetMb(Asked.TargetMb ? Asked.TargetMb : fromVariable(TargetVariable)),
      EngineMb(Asked.EngineMb ? Asked.EngineMb : fromVariable(EngineVariable)) {
  if (LimitMb) {
    Source = Asked.MemoryMb ? "--memory-limit" : LimitVariable;
  } else if (Groups = limitingGroups(); !Groups.empty()) {
    LimitMb = Groups[0].Limit >> 20;
    Source = Groups[0].LimitFile;
  } else {
    return;
  }
  constexpr uint64_t MinTarget = 256, MaxEngine = 2000;
  TargetMb =
      std::min(*LimitMb, TargetMb.value_or(std::max(*LimitMb / 3, MinTarget)));
  EngineMb = std::min(*LimitMb,
                      EngineMb.value_or(std::min(*LimitMb * 2 / 5, MaxEngine)));
}

} // namespace ot
