// A member of its own, so that C libraries link without the C++ library.
#include "shim/Shim.h"

#include "hooks/Operators.h"

using namespace __ot;

const char OT_CXX_SYMBOL = 1;

namespace {
template <typename Operator>
OT_INLINE void *hookedNew(const Call &Info, Family, Form Shape,
                          Operator Linked) {
  if (!hasRuntime())
    return Linked();
  return forwardNew(programsHooks().Outer, Info, Shape, UnknownSize, Linked);
}
} // namespace

#define OT_NEW(Id, Hook, Symbol, Kind, Shape)                                  \
  OT_NEW_HOOKS(Id, Hook, Kind, Shape)

#define OT_DELETE(Id, Hook, Symbol, Kind, Shape)                               \
  void Hook(void *Block OT_PARAMETERS_##Shape, ot_site) {                      \
    linked##Id(Block OT_ARGUMENTS_##Shape);                                    \
  }

#include "hooks/Operators.def"
