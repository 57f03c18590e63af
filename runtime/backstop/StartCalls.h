// The C library's functions that give the time of day or random bytes, or take
// a deadline. In a sweep they act as trials/Start.h says.
#ifndef OT_BACKSTOP_STARTCALLS_H
#define OT_BACKSTOP_STARTCALLS_H

namespace __ot {

/// Once, at start, for the modules that are loaded. Takes the loader's lock.
void redirectStartCalls();

} // namespace __ot

#endif
