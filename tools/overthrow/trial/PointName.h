// Points as users see and store them: PROCESS-CONTEXT-OCCURRENCE, the first two
// in hexadecimal. Those of a chain are joined by plus signs.
#ifndef OT_TRIAL_POINTNAME_H
#define OT_TRIAL_POINTNAME_H

#include "records/Log.h"

namespace ot {

std::string pointName(const protocol::Point &Named);
std::optional<protocol::Point> parsePointName(std::string_view Name);

std::string chainName(const protocol::FailureSchedule &Named);
std::optional<protocol::FailureSchedule> parseChainName(std::string_view Name);

} // namespace ot

#endif
