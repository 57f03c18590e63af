#include "calls/CallTable.h"

#include "support/HookType.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace overthrow;

ArrayRef<InterceptedCall> overthrow::interceptedCalls() {
  static const InterceptedCall Calls[] = {
#define OT_CALL(Id, Name, Hook, Role, Symbol)                                  \
  {CallId::Id, CallRole::Role, Symbol, #Hook, OT_HOOK_TYPE(Hook)},
#include "overthrow/calls.def"
  };
  return Calls;
}

/// A program for Windows may have functions of its own under POSIX's names.
static bool existsOnWindows(const InterceptedCall &Row) {
  return Row.isOperator() || Row.Role == CallRole::Exits ||
         __ot::isOnlyOnWindows(Row.Id) ||
         is_contained(
             ArrayRef<CallId>({CallId::Malloc, CallId::Calloc, CallId::Realloc,
                               CallId::Free, CallId::Strdup, CallId::Wcsdup,
                               CallId::Asprintf, CallId::Vasprintf}),
             Row.Id);
}

static StringMap<const InterceptedCall *> indexBySymbol(bool OnWindows) {
  StringMap<const InterceptedCall *> Index;
  for (const InterceptedCall &Row : interceptedCalls())
    if (OnWindows ? existsOnWindows(Row) : !__ot::isOnlyOnWindows(Row.Id))
      for (const StringRef Symbol : Row.symbols(OnWindows))
        Index[Symbol] = &Row;
  return Index;
}

const InterceptedCall *overthrow::findInterceptedCall(const Triple &Target,
                                                      StringRef Symbol) {
  static const StringMap<const InterceptedCall *> Indexes[] = {
      indexBySymbol(false), indexBySymbol(true)};
  return Indexes[Target.isOSWindows()].lookup(
      startsWith(Symbol, "__Z") ? Symbol.drop_front() : Symbol);
}

FunctionType *InterceptedCall::originalType(LLVMContext &Context) const {
  const FunctionType *WithSite = HookType(Context);
  return FunctionType::get(WithSite->getReturnType(),
                           WithSite->params().drop_back(),
                           WithSite->isVarArg());
}

SmallVector<StringRef, 2> InterceptedCall::symbols(bool OnWindows) const {
  static constexpr std::tuple<CallId, const char *, bool> Aliases[] = {
#define OT_ALIAS(Id, Symbol) {CallId::Id, Symbol, false},
#define OT_WINDOWS_ALIAS(Id, Symbol) {CallId::Id, Symbol, true},
#include "overthrow/calls.def"
  };
  SmallVector<StringRef, 2> Symbols{Symbol};
  for (const auto &[Owner, Alias, IsWindows] : Aliases)
    if (Owner == Id && (OnWindows || !IsWindows))
      Symbols.push_back(Alias);
  return Symbols;
}

SmallVector<unsigned, 2> InterceptedCall::sizeArguments() const {
  switch (Id) {
  case CallId::Malloc:
  case CallId::Valloc:
    return {0};
  case CallId::Realloc:
  case CallId::AlignedAlloc:
  case CallId::Memalign:
    return {1};
  case CallId::Calloc:
    return {0, 1};
  case CallId::Reallocarray:
    return {1, 2};
  default:
    if (isOperator() && Role == CallRole::Allocates)
      return {0};
    return {};
  }
}

bool InterceptedCall::isOperator() const { return startsWith(Symbol, "_Z"); }

bool InterceptedCall::isCalledThroughPointers() const {
  switch (Id) {
  case CallId::Malloc:
  case CallId::Calloc:
  case CallId::Realloc:
  case CallId::Reallocarray:
  case CallId::Free:
  case CallId::PosixMemalign:
  case CallId::AlignedAlloc:
  case CallId::Memalign:
  case CallId::Valloc:
  case CallId::Strdup:
  case CallId::Strndup:
  case CallId::Mmap:
  case CallId::Munmap:
    return true;
  default:
    return false;
  }
}
