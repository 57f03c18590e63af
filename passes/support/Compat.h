#ifndef OVERTHROW_PASSES_SUPPORT_COMPAT_H
#define OVERTHROW_PASSES_SUPPORT_COMPAT_H

// The differences between the LLVM versions that the passes support.

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Function.h"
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

inline bool startsWith(llvm::StringRef Text, llvm::StringRef Prefix) {
  return Text.consume_front(Prefix);
}

} // namespace overthrow

#endif
