// The parts of LLVM that the passes' headers name.
#ifndef OVERTHROW_PASSES_SUPPORT_LLVM_H
#define OVERTHROW_PASSES_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class AllocaInst;
class BasicBlock;
class CallBase;
class CallInst;
class Constant;
class DIScope;
class DataLayout;
class DebugLoc;
class DominatorTree;
class Function;
class FunctionType;
class GetElementPtrInst;
class GlobalValue;
class GlobalVariable;
class ICmpInst;
class Instruction;
class LLVMContext;
class LoadInst;
class Module;
class ScalarEvolution;
class StoreInst;
class Use;
class Value;
} // namespace llvm

#endif
