// The calls that the C++ library makes for the program, such as the
// writes of an ofstream. They are failed and watched as the program's own are.
#ifndef OT_BACKSTOP_CXXCALLS_H
#define OT_BACKSTOP_CXXCALLS_H

namespace __ot {

/// Once, at start. Takes the loader's lock.
void interceptCxxLibrary();

} // namespace __ot

#endif
