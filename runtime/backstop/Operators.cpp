// Operator new and delete: their hooks and their backstop. This is an archive
// member of its own, so that C programs link without the C++ library.
//
// As long as nothing replaces any of the operators, the runtime does their work
// itself, over malloc. Otherwise every call goes to the operator that it would
// have reached without Overthrow.
#include "hooks/Operators.h"

#include "backstop/Backstop.h"
#include "hooks/Accounting.h"
#include "hooks/Catching.h"
#include "platform/Modules.h"
#include "support/Errno.h"

#include <algorithm>

const char OT_CXX_SYMBOL = 1;

extern "C" {
#define OT_NEW(Id, Hook, Symbol, Kind, Shape)                                  \
  OT_HIDDEN void *__ot_backstop##Id(size_t Size OT_PARAMETERS_##Shape);
#define OT_DELETE(Id, Hook, Symbol, Kind, Shape)                               \
  OT_HIDDEN void __ot_backstop##Id(void *Block OT_PARAMETERS_##Shape);
#include "hooks/Operators.def"
}

namespace __ot {
namespace {

enum class OperatorKind : uint8_t { Unknown, Standard, Replaced };

// Pulls those members out of the archive along with this one.
__attribute__((used)) const auto Companion = &failSanitizersNew;
__attribute__((used)) const auto FuzzCompanion = &runCatchingBadAlloc;

std::atomic<OperatorKind> Operators;
/// The replacements come with malloc, as jemalloc's do, and go past it.
bool ReplacedWithMalloc;

#define OT_NEW(Id, ...) decltype(&linked##Id) Next##Id;
#define OT_DELETE OT_NEW
#include "hooks/Operators.def"

/// Returns whether this operator is the standard one.
template <typename Function>
bool findNext(Function *&Next, const char *Symbol, Function *Linked,
              Function *Backstop) {
  if (addressOf(Linked) != addressOf(Backstop))
    return false;
  Next = reinterpret_cast<Function *>(findNextDefinition(Symbol));
  const Module *Home = findModule(reinterpret_cast<uintptr_t>(Next));
  if (!Home || Home->Role == ModuleRole::CxxLibrary)
    return true;
  ReplacedWithMalloc |=
      Home == findModule(reinterpret_cast<uintptr_t>(Real.Malloc));
  return false;
}

OT_NOINLINE OperatorKind findOperators() {
  isWatching();
  ErrnoSaver SavedErrno;
  {
    // The look-ups are not guarded: the accounts must see what they free.
    RecursionGuard InRuntime;
    noticeModuleChanges();
  }
  bool Standard = true;
#define OT_NEW(Id, Hook, Symbol, ...)                                          \
  Standard &= findNext(Next##Id, Symbol, linked##Id, __ot_backstop##Id);
#define OT_DELETE OT_NEW
#include "hooks/Operators.def"
  return Operators = Standard ? OperatorKind::Standard : OperatorKind::Replaced;
}

OT_INLINE bool areStandard() {
  OperatorKind Found = Operators.load(std::memory_order_acquire);
  return OT_LIKELY(Found == OperatorKind::Standard) ||
         (Found == OperatorKind::Unknown &&
          findOperators() == OperatorKind::Standard);
}

// Later, the look-up could clear an error that dlerror is about to be asked
// for.
__attribute__((constructor(101))) void findOperatorsEarly() { areStandard(); }

OT_INLINE void *tryToAllocate(const Call &Info, Family Kind, size_t Alignment) {
  size_t Size = std::max<size_t>(Info.Size, 1);
  if (Alignment && Real.AlignedMalloc)
    return allocateAround(Info,
                          [&] { return Real.AlignedMalloc(Size, Alignment); });
  return allocateIfWatching(Info, Kind, [&](size_t Guard) {
    void *Aligned = nullptr;
    if (!Alignment)
      return Real.Malloc(Size + Guard);
    Real.PosixMemalign(&Aligned, std::max(Alignment, sizeof Aligned),
                       Size + Guard);
    return Aligned;
  });
}

OT_INLINE void *standardNew(const Call &Info, Family Kind, Form Shape) {
  do
    if (void *Block = tryToAllocate(Info, Kind, Shape.Alignment);
        OT_LIKELY(Block))
      return Block;
  while (callNewHandler(Info.Size, Shape.Nothrow));
  return nullptr;
}

OT_INLINE void standardDelete(const Call &Info, Family Kind, Form Shape,
                              void *Block) {
  if (Shape.Alignment && Real.AlignedFree)
    return Real.AlignedFree(Block);
  releaseIfWatching(Info, Kind, Block);
}

template <typename Operator>
OT_INLINE void *hookedNew(const Call &Info, Family Kind, Form Shape,
                          Operator Linked) {
  if (areStandard())
    return standardNew(Info, Kind, Shape);
  return forwardNew(RuntimeSteps, Info, Shape, UnknownSize, Linked);
}

// With the C++ library linked statically there is no next definition. The
// standard has each form call a simpler one, which may be a replacement.

void *newBySimplerForm(const Call &Info, Family Kind, Form Shape) {
  if (Kind == Family::New && !Shape.Nothrow)
    return standardNew(Info, Family::Any, Shape);
  bool IsArray = Kind == Family::NewArray && Shape.Nothrow;
  auto Simpler = [&] {
    if (Shape.Alignment)
      return (IsArray ? linkedNewArrayAligned
                      : linkedNewAligned)(Info.Size, Shape.Alignment);
    return (IsArray ? linkedNewArray : linkedNew)(Info.Size);
  };
  if (!Shape.Nothrow)
    return Simpler();
  try {
    return Simpler();
  } catch (...) {
    return nullptr;
  }
}

void deleteBySimplerForm(const Call &Info, Family Kind, Form Shape,
                         void *Block) {
  bool HasExtras = Shape.Nothrow || Shape.Sized;
  if (Kind == Family::New && !HasExtras)
    return standardDelete(Info, Family::Any, Shape, Block);
  bool IsArray = Kind == Family::NewArray && HasExtras;
  if (Shape.Alignment)
    return (IsArray ? linkedDeleteArrayAligned
                    : linkedDeleteAligned)(Block, Shape.Alignment);
  (IsArray ? linkedDeleteArray : linkedDelete)(Block);
}

void forgetIfUnseen(void *Block) {
  if (ReplacedWithMalloc && Block && isWatching()) {
    RecursionGuard InRuntime;
    removeBlock(Block);
  }
}

} // namespace
} // namespace __ot

using namespace __ot;

#define OT_NEW(Id, Hook, Symbol, Kind, Shape)                                  \
  OT_NEW_HOOKS(Id, Hook, Kind, Shape)                                          \
  void *__ot_backstop##Id(size_t Size OT_PARAMETERS_##Shape) {                 \
    Call Info = OT_LIBRARY_CALL(Id, Size);                                     \
    if (areStandard())                                                         \
      return standardNew(Info, Family::Kind, OT_FORM_##Shape);                 \
    return forwardNew(RuntimeSteps, Info, OT_FORM_##Shape,                     \
                      ReplacedWithMalloc ? Size : UnknownSize, [&] {           \
                        return Next##Id ? Next##Id(Size OT_ARGUMENTS_##Shape)  \
                                        : newBySimplerForm(Info, Family::Kind, \
                                                           OT_FORM_##Shape);   \
                      });                                                      \
  }                                                                            \
  OT_WEAK_ALIAS(void *linked##Id(size_t Size OT_PARAMETERS_##Shape), Symbol,   \
                __ot_backstop##Id)

#define OT_DELETE(Id, Hook, Symbol, Kind, Shape)                               \
  void Hook(void *Block OT_PARAMETERS_##Shape, ot_site Site) {                 \
    if (areStandard())                                                         \
      return standardDelete(OT_HOOKED_CALL(Id, 0), Family::Kind,               \
                            OT_FORM_##Shape, Block);                           \
    linked##Id(Block OT_ARGUMENTS_##Shape);                                    \
  }                                                                            \
  void __ot_backstop##Id(void *Block OT_PARAMETERS_##Shape) {                  \
    Call Info = OT_LIBRARY_CALL(Id, 0);                                        \
    if (areStandard())                                                         \
      return standardDelete(Info, Family::Kind, OT_FORM_##Shape, Block);       \
    if (!Next##Id)                                                             \
      return deleteBySimplerForm(Info, Family::Kind, OT_FORM_##Shape, Block);  \
    forgetIfUnseen(Block);                                                     \
    Next##Id(Block OT_ARGUMENTS_##Shape);                                      \
  }                                                                            \
  OT_WEAK_ALIAS(void linked##Id(void *Block OT_PARAMETERS_##Shape), Symbol,    \
                __ot_backstop##Id)

#include "hooks/Operators.def"
