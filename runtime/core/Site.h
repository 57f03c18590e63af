// The parts of a site of runtime_abi.h. Both are empty for a null site.
#ifndef OT_CORE_SITE_H
#define OT_CORE_SITE_H

#include "overthrow/runtime_abi.h"

#include <cstring>
#include <string_view>

namespace __ot {

inline std::string_view functionOf(ot_site Site) {
  const char *Tab = Site ? strrchr(Site, '\t') : nullptr;
  return Tab ? Tab + 1 : "";
}

/// The file, and the line and the column where they are known.
inline std::string_view positionOf(ot_site Site) {
  const char *End = Site ? strrchr(Site, '\t') : nullptr;
  if (!End)
    return "";
  while (End - Site > 2 && End[-2] == ':' && End[-1] == '0')
    End -= 2;
  return {Site, static_cast<size_t>(End - Site)};
}

} // namespace __ot

#endif
