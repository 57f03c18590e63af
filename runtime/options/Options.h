#ifndef OT_OPTIONS_OPTIONS_H
#define OT_OPTIONS_OPTIONS_H

#include "support/FunctionRef.h"

#include <cstdint>

namespace __ot {

using OptionText = char[1024];

struct RuntimeOptions {
#define OT_OPTION(Member, Name, Default, Min, Max, Help)                       \
  uint32_t Member = Default;
#define OT_TEXT_OPTION(Member, Name, Help) OptionText Member = {};
#include "options/Options.def"
};

/// Written once, at start.
extern RuntimeOptions Options;

void readOptions();

/// Takes `name=value` items between colons, commas or line ends. An item that
/// it cannot use changes nothing, and is handed to the callback. Text runs
/// up to the next `name=` or the line's end, unless it is in quotes.
RuntimeOptions
parseOptions(const char *Text,
             FunctionRef<void(const char *Item, const char *Problem)> Reject);

} // namespace __ot

#endif
