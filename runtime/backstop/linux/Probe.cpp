// Finds out whether other libraries' calls reach the backstop.
#include "backstop/Backstop.h"
#include "backstop/linux/Link.h"
#include "platform/linux/Lookup.h"

namespace __ot {

/// Valgrind redirects a function without changing its address.
static bool mallocReachesBackstop() {
  static bool Reached;
  auto *Usual = Real.Malloc;
  Real.Malloc = [](size_t) -> void * {
    Reached = true;
    return nullptr;
  };
  void *Block =
      reinterpret_cast<decltype(Usual)>(addressOf(__ot_backstop_malloc))(1);
  Real.Malloc = Usual;
  Real.Free(Block);
  return Reached;
}

protocol::Backstop probeBackstop() {
  using protocol::Backstop;
  if (isUnderValgrind() && !mallocReachesBackstop())
    return Backstop::Inactive;
  // An allocator's calls to itself are not wrapped, and its blocks may lie in
  // the program's data. A mock takes the backstop's place.
  if (isStaticLink())
    return isHeapLibcs() && !hasMockOfBackstop() ? Backstop::Live
                                                 : Backstop::Inactive;
  // What the other modules' calls are bound to.
  if (lookUpSymbol(RTLD_DEFAULT, "malloc") == addressOf(__ot_backstop_malloc) &&
      lookUpSymbol(RTLD_DEFAULT, "free") == addressOf(__ot_backstop_free))
    return Backstop::Live;

  return keepAccountsThroughSanitizer() ? Backstop::Sanitizer
                                        : Backstop::Inactive;
}

} // namespace __ot
