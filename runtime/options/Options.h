#ifndef OT_OPTIONS_OPTIONS_H
#define OT_OPTIONS_OPTIONS_H

#include "support/FunctionRef.h"

#include <cstdint>

namespace __ot {

struct RuntimeOptions {
#define OT_OPTION(Member, Name, Default, Least, Most, Help)                    \
  uint32_t Member = Default;
#include "options/Options.def"
};

/// Written once, at start.
extern RuntimeOptions Options;

void readOptions();

/// Takes `name=value` items between colons, commas or line ends. An item that
/// it cannot use changes nothing, and is handed to the callback.
RuntimeOptions
parseOptions(const char *Text,
             FunctionRef<void(const char *Item, const char *Problem)> Reject);

} // namespace __ot

#endif
