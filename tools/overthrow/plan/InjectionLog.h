// What a plan injected, for people and for a replay.
#ifndef OT_PLAN_INJECTIONLOG_H
#define OT_PLAN_INJECTIONLOG_H

#include "records/Log.h"

namespace ot {

/// Whole lines, for standard error.
std::string describeInjections(const Log &Facts);

/// An XML plan that repeats exactly those injections.
std::string injectionsAsPlan(const Log &Facts);

/// The same as options for a shell, each after a space. Empty if there was no
/// injection, or if they would be too long to read.
std::optional<std::string> injectionsAsOptions(const Log &Facts);

} // namespace ot

#endif
