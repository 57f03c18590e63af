// Names that differ from run to run, as those from mkstemp do.
#ifndef OT_SANDBOX_VARYINGNAMES_H
#define OT_SANDBOX_VARYINGNAMES_H

#include "sandbox/Effects.h"

namespace ot {

/// Globs for the paths that only one of two like runs made. A name's random or
/// numbered part becomes a star.
std::set<std::string> varyingNames(const Effects &First, const Effects &Second);

/// The glob that matches the path or one of its folders; null if none does.
const std::string *matchingGlob(const std::set<std::string> &Globs,
                                std::string_view Path);

} // namespace ot

#endif
