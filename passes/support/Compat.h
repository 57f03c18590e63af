#ifndef OVERTHROW_PASSES_SUPPORT_COMPAT_H
#define OVERTHROW_PASSES_SUPPORT_COMPAT_H

// The differences between the LLVM versions that the passes support.

#include "llvm/Config/llvm-config.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#if LLVM_VERSION_MAJOR >= 17
#include "llvm/TargetParser/Triple.h"
#else
#include "llvm/ADT/Triple.h"
#endif

namespace overthrow {

inline llvm::PointerType *bytePointerType(llvm::LLVMContext &Context) {
#if LLVM_VERSION_MAJOR >= 17
  return llvm::PointerType::getUnqual(Context);
#else
  return llvm::Type::getInt8PtrTy(Context);
#endif
}

inline llvm::PointerType *pointerTo(llvm::Type *Pointee) {
#if LLVM_VERSION_MAJOR >= 17
  return bytePointerType(Pointee->getContext());
#else
  return Pointee->getPointerTo();
#endif
}

/// Null for any other symbol. The caller frees the text.
inline char *demangleMicrosoft(const std::string &Symbol,
                               llvm::MSDemangleFlags Flags) {
  if (Symbol[0] != '?')
    return nullptr;
#if LLVM_VERSION_MAJOR >= 17
  return llvm::microsoftDemangle(Symbol, nullptr, nullptr, Flags);
#else
  return llvm::microsoftDemangle(Symbol.c_str(), nullptr, nullptr, nullptr,
                                 nullptr, Flags);
#endif
}

inline void requireUnwindTable(llvm::Function &F) {
#if LLVM_VERSION_MAJOR >= 15
  if (!F.hasUWTable())
    F.setUWTableKind(llvm::UWTableKind::Default);
#else
  F.setHasUWTable();
#endif
}

/// From version 22, locations also say which instruction of a statement it is.
inline bool isSamePlace(const llvm::DebugLoc &A, const llvm::DebugLoc &B) {
  return A == B || (A && B && A.getLine() == B.getLine() &&
                    A.getCol() == B.getCol() && A.getScope() == B.getScope());
}

inline llvm::Value *saveStack(llvm::IRBuilderBase &Builder) {
#if LLVM_VERSION_MAJOR >= 18
  return Builder.CreateStackSave();
#else
  return Builder.CreateIntrinsic(llvm::Intrinsic::stacksave, {}, {});
#endif
}

/// As the functions that make instructions take it.
inline auto positionBefore(llvm::Instruction &Next) {
#if LLVM_VERSION_MAJOR >= 19
  return Next.getIterator();
#else
  return &Next;
#endif
}

/// The debug records or intrinsics that mention the value.
inline auto debugUsersOf(llvm::Value &Local) {
#if LLVM_VERSION_MAJOR < 19
  llvm::SmallVector<llvm::DbgVariableIntrinsic *, 4> Mentions;
  llvm::findDbgUsers(Mentions, &Local);
#elif LLVM_VERSION_MAJOR < 22
  llvm::SmallVector<llvm::DbgVariableIntrinsic *, 4> Unused;
  llvm::SmallVector<llvm::DbgVariableRecord *, 4> Mentions;
  llvm::findDbgUsers(Unused, &Local, &Mentions);
#else
  llvm::SmallVector<llvm::DbgVariableRecord *, 4> Mentions;
  llvm::findDbgUsers(&Local, Mentions);
#endif
  return Mentions;
}

inline bool startsWith(llvm::StringRef Text, llvm::StringRef Prefix) {
  return Text.consume_front(Prefix);
}

} // namespace overthrow

#endif
