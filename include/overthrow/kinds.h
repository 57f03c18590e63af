// The kinds of finding of kinds.def, as the runtime and the tool name them.
#ifndef OVERTHROW_KINDS_H
#define OVERTHROW_KINDS_H

#include <cstddef>

namespace __ot {

enum class Kind {
#define OT_KIND(Id, Name, Meaning) Id,
#include "overthrow/kinds.def"
};

inline constexpr const char *KindNames[] = {
#define OT_KIND(Id, Name, Meaning) Name,
#include "overthrow/kinds.def"
};

constexpr const char *kindName(Kind Named) {
  return KindNames[static_cast<size_t>(Named)];
}

} // namespace __ot

#endif
