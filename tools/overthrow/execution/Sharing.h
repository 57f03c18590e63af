// Works out from the clean runs what trials need in order to run side by side.
#ifndef OT_EXECUTION_SHARING_H
#define OT_EXECUTION_SHARING_H

#include "execution/TrialOptions.h"
#include "sandbox/Sandbox.h"

namespace ot {

struct Sharing {
  /// For the workers' sandboxes, if there are several.
  SandboxConfig SideBySide;
  /// Why they cannot run side by side as they are, to follow "as"; else empty.
  std::string Conflict;
  /// Whether private views would resolve it.
  bool ViewsWouldDo = false;
  /// Whether the command leaves files, ports and servers alone, so that its
  /// trials need no sandboxes of their own.
  bool ChangesNothing = true;
  /// Those outside the command, less the system's own.
  std::vector<std::string> Servers;
};

Sharing planSharing(const TrialOptions &Options, const Effects &First,
                    const Effects &Second);

} // namespace ot

#endif
