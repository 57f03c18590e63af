#ifndef OVERTHROW_PASSES_CALLS_TYPETESTS_H
#define OVERTHROW_PASSES_CALLS_TYPETESTS_H

// With -fwhole-program-vtables, clang follows each read of a vtable pointer for
// a call with a test that names the class. Nothing else in the IR does, once
// pointers are opaque.

#include "support/LLVM.h"

namespace overthrow {

const llvm::CallInst *findTypeTest(const llvm::Value &Table);

/// The class that declares the method or, under Microsoft's ABI, the base that
/// holds the vtable pointer, as its type_info spells it. Empty if there is no
/// test, or if the class has internal linkage.
llvm::StringRef staticTypeOf(const llvm::Value &Table);

/// Removes the tests that are only assumed, and so leaves those of CFI. Returns
/// whether there were any.
bool dropAssumedTypeTests(llvm::Module &M);

} // namespace overthrow

#endif
