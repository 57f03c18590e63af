// Points as users see and store them: PROCESS-CONTEXT-OCCURRENCE, the first two
// in hexadecimal.
#ifndef OT_TRIAL_POINTNAME_H
#define OT_TRIAL_POINTNAME_H

#include "records/Log.h"

namespace ot {

std::string pointName(const protocol::Point &Named);
std::optional<protocol::Point> parsePointName(std::string_view Name);

} // namespace ot

#endif
