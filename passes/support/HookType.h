#ifndef OVERTHROW_PASSES_SUPPORT_HOOKTYPE_H
#define OVERTHROW_PASSES_SUPPORT_HOOKTYPE_H

// Derives LLVM types from the declarations in runtime_abi.h, so that the passes
// and the runtime cannot disagree about them.

#include "overthrow/runtime_abi.h"
#include "support/Compat.h"

#include "llvm/IR/Module.h"

#include <climits>
#include <tuple>
#include <type_traits>

namespace overthrow {

template <typename T> llvm::Type *lowerType(llvm::LLVMContext &Context) {
  if constexpr (std::is_void_v<T>) {
    return llvm::Type::getVoidTy(Context);
  } else if constexpr (std::is_same_v<T, double>) {
    return llvm::Type::getDoubleTy(Context);
  } else if constexpr (std::is_integral_v<T>) {
    return llvm::Type::getIntNTy(Context, sizeof(T) * CHAR_BIT);
  } else {
    // The one structure is AArch64's va_list, which is passed by address.
    static_assert(std::is_pointer_v<T> || std::is_class_v<T>);
    return bytePointerType(Context);
  }
}

template <typename Result, typename... Params>
llvm::FunctionType *lowerSignature(llvm::LLVMContext &Context, bool Variadic) {
  using Last =
      std::tuple_element_t<sizeof...(Params) - 1, std::tuple<Params...>>;
  static_assert(std::is_same_v<Last, ot_site>,
                "a hook's last named parameter is the site");
  return llvm::FunctionType::get(lowerType<Result>(Context),
                                 {lowerType<Params>(Context)...}, Variadic);
}

template <typename Result, typename... Params>
llvm::FunctionType *lowerHook(llvm::LLVMContext &Context,
                              Result (*)(Params...)) {
  return lowerSignature<Result, Params...>(Context, /*Variadic=*/false);
}

template <typename Result, typename... Params>
llvm::FunctionType *lowerHook(llvm::LLVMContext &Context,
                              Result (*)(Params..., ...)) {
  return lowerSignature<Result, Params...>(Context, /*Variadic=*/true);
}

inline llvm::FunctionCallee declareNoThrowHook(llvm::Module &M,
                                               llvm::StringRef Name,
                                               llvm::FunctionType *Signature) {
  return M.getOrInsertFunction(
      Name, Signature,
      llvm::AttributeList::get(
          M.getContext(), llvm::AttributeList::FunctionIndex,
          {llvm::Attribute::NoUnwind, llvm::Attribute::NoMerge}));
}

} // namespace overthrow

/// A function from an LLVM context to the type of \p Hook. It leaves no
/// reference to the hook in the plugin.
#define OT_HOOK_TYPE(Hook)                                                     \
  [](llvm::LLVMContext &Context) {                                             \
    return overthrow::lowerHook(Context,                                       \
                                static_cast<decltype(&(Hook))>(nullptr));      \
  }

/// Declares \p Hook, which must not throw, in the module \p M.
#define OT_DECLARE_HOOK(M, Hook)                                               \
  overthrow::declareNoThrowHook(M, #Hook, OT_HOOK_TYPE(Hook)((M).getContext()))

#endif
