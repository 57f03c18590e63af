// What the objects of this executable or library were built with.
#ifndef OT_OPTIONS_BUILTFEATURES_H
#define OT_OPTIONS_BUILTFEATURES_H

#include "overthrow/features.h"
#include "support/Compiler.h"

// The definitions are hidden. If these references were, gold would make an
// absent one point to the start of the program.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
extern "C" {
#define OT_FEATURE(Id, Flag, Global, Help)                                     \
  extern OT_WEAK OT_EXPORT const char Global;
#include "overthrow/features.def"
}
// NOLINTEND(bugprone-macro-parentheses)

namespace __ot {

inline FeatureSet builtFeatures() {
  FeatureSet Built;
#define OT_FEATURE(Id, Flag, Global, Help)                                     \
  Built.set(Feature::Id, &(Global) != nullptr && (Global));
#include "overthrow/features.def"
  return Built;
}

} // namespace __ot

#endif
