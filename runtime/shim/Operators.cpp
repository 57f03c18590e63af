// A member of its own, so that C libraries link without the C++ library.
#include "shim/Shim.h"

#include "hooks/Operators.h"

using namespace __ot;

const char OT_CXX_SYMBOL = 1;

#define OT_NEW(Id, Hook, Symbol, Kind, Shape)                                  \
  void *Hook(size_t Size OT_PARAMETERS_##Shape, ot_site Site) {                \
    auto Forward = [&] { return linked##Id(Size OT_ARGUMENTS_##Shape); };      \
    if (!hasRuntime())                                                         \
      return Forward();                                                        \
    return forwardNew(__ot_hooks.Outer, OT_HOOKED_CALL(Id, Size),              \
                      OT_FORM_##Shape, UnknownSize, Forward);                  \
  }

#define OT_DELETE(Id, Hook, Symbol, Kind, Shape)                               \
  void Hook(void *Block OT_PARAMETERS_##Shape, ot_site) {                      \
    linked##Id(Block OT_ARGUMENTS_##Shape);                                    \
  }

#include "hooks/Operators.def"
