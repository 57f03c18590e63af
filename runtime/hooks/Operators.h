// What the runtime's and the shim's operator hooks have in common.
#ifndef OT_HOOKS_OPERATORS_H
#define OT_HOOKS_OPERATORS_H

#include "hooks/OuterCall.h"
#include "platform/Aliases.h"
#include "platform/NewHandler.h"
#include "support/Compiler.h"

#include <new>

// Each shape's parameters after the first, their names, and what they say.
#define OT_PARAMETERS_Plain
#define OT_PARAMETERS_Nothrow , const void *Tag
#define OT_PARAMETERS_Aligned , size_t Alignment
#define OT_PARAMETERS_AlignedNothrow , size_t Alignment, const void *Tag
#define OT_PARAMETERS_Sized , size_t Size
#define OT_PARAMETERS_SizedAligned , size_t Size, size_t Alignment
#define OT_ARGUMENTS_Plain
#define OT_ARGUMENTS_Nothrow , Tag
#define OT_ARGUMENTS_Aligned , Alignment
#define OT_ARGUMENTS_AlignedNothrow , Alignment, Tag
#define OT_ARGUMENTS_Sized , Size
#define OT_ARGUMENTS_SizedAligned , Size, Alignment
#define OT_FORM_Plain (::__ot::Form{0, false, false})
#define OT_FORM_Nothrow (::__ot::Form{0, true, false})
#define OT_FORM_Aligned (::__ot::Form{Alignment, false, false})
#define OT_FORM_AlignedNothrow (::__ot::Form{Alignment, true, false})
#define OT_FORM_Sized (::__ot::Form{0, false, true})
#define OT_FORM_SizedAligned (::__ot::Form{Alignment, false, true})

// Whichever definitions the linker chose.
extern "C" {
#define OT_NEW(Id, Hook, Symbol, Kind, Shape)                                  \
  OT_EXPORT void *linked##Id(size_t Size OT_PARAMETERS_##Shape) __asm__(       \
      OT_LINKER_NAME(Symbol));
#define OT_DELETE(Id, Hook, Symbol, Kind, Shape)                               \
  OT_EXPORT void linked##Id(void *Block OT_PARAMETERS_##Shape) __asm__(        \
      OT_LINKER_NAME(Symbol));
#include "hooks/Operators.def"
}

namespace __ot {

struct Form {
  /// Zero for the default.
  size_t Alignment;
  bool Nothrow;
  bool Sized;
};

/// After a failure, does what operator new does. Returns whether to try again.
OT_NOINLINE inline bool callNewHandler(size_t Size, bool Nothrow) {
  if (!Nothrow) {
    if (!runNewHandler(Size))
      throwBadAlloc();
    return true;
  }
  try {
    return runNewHandler(Size);
  } catch (const std::bad_alloc &) {
    return false;
  }
}

/// Fails the call or hands it to an operator that is not the runtime's.
/// `KnownSize` is as for endOuterCall.
template <typename Operator>
OT_INLINE void *forwardNew(const OuterCallSteps &Steps, const Call &Info,
                           Form Shape, size_t KnownSize, Operator Forward) {
  OuterCall Outer;
  while (!Steps.Begin(Outer, Info))
    if (!callNewHandler(Info.Size, Shape.Nothrow))
      return nullptr;
  struct Ending {
    const OuterCallSteps &Steps;
    const OuterCall &Outer;
    size_t Size;
    void *Block = nullptr;
    ~Ending() { Steps.End(Outer, Block, Size); }
  } Result{Steps, Outer, KnownSize};
  return Result.Block = Forward();
}

inline void *deleteAtOnce(void *Block, Family Kind, Form Shape, ot_site Site) {
  bool IsArray = Kind == Family::NewArray;
  if (Shape.Alignment)
    (IsArray ? __ot_delete_array_aligned_lost
             : __ot_delete_aligned_lost)(Block, Shape.Alignment, Site);
  else
    (IsArray ? __ot_delete_array_lost : __ot_delete_lost)(Block, Site);
  return Block;
}

/// Defines a hook of operator new and its twin for autofree, over the including
/// file's `hookedNew`.
// NOLINTBEGIN(bugprone-macro-parentheses): these are definitions
#define OT_NEW_HOOKS(Id, Hook, Kind, Shape)                                    \
  void *Hook(size_t Size OT_PARAMETERS_##Shape, ot_site Site) {                \
    return OT_HOOKED_NEW(Id, Kind, Shape);                                     \
  }                                                                            \
  void *Hook##_unreachable(size_t Size OT_PARAMETERS_##Shape, ot_site Site) {  \
    return deleteAtOnce(OT_HOOKED_NEW(Id, Kind, Shape), Family::Kind,          \
                        OT_FORM_##Shape, Site);                                \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define OT_HOOKED_NEW(Id, Kind, Shape)                                         \
  hookedNew(OT_HOOKED_CALL(Id, Size), Family::Kind, OT_FORM_##Shape,           \
            [&] { return linked##Id(Size OT_ARGUMENTS_##Shape); })

} // namespace __ot

#endif
