// The rules of --fail.
#ifndef OT_PLAN_SHORTFORM_H
#define OT_PLAN_SHORTFORM_H

#include "plan/Plan.h"

namespace ot {

/// How many numbers one `call=N-M` may stand for.
inline constexpr uint64_t WidestCallRange = 10000;

/// Adds the function and the triggers that NAME[,KEY=VALUE...] describes.
void addShortForm(Plan &Into, const std::string &Text);

} // namespace ot

#endif
