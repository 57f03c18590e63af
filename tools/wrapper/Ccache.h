// `ccache overthrow-cc` sees only the user's arguments, and so not the plugin.
#ifndef OVERTHROW_TOOLS_WRAPPER_CCACHE_H
#define OVERTHROW_TOOLS_WRAPPER_CCACHE_H

#include "wrapper/Command.h"

namespace ot {

/// If ccache is preprocessing, returns flags that put the plugin into what it
/// hashes; see ccache-marks.inc. Returns none for any other command.
Arguments flagsForCcache(const Command &Parsed);

} // namespace ot

#endif
