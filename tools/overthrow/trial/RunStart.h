// What a sweep's runs start from, as users see and store it: SECONDS-SEED, the
// second in hexadecimal.
#ifndef OT_TRIAL_RUNSTART_H
#define OT_TRIAL_RUNSTART_H

#include "overthrow/protocol.h"

#include <optional>
#include <string>

namespace ot {

/// From the real time and real random bytes.
protocol::RunStart freshStart();

std::string startName(const protocol::RunStart &Start);
std::optional<protocol::RunStart> parseStartName(std::string_view Name);

} // namespace ot

#endif
