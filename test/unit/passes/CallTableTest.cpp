#include "calls/CallTable.h"
#include "support/Compat.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/LLVMContext.h"

#include <gtest/gtest.h>

#include <set>

using namespace llvm;
using namespace overthrow;

namespace {

const InterceptedCall &row(CallId Id) {
  return interceptedCalls()[static_cast<size_t>(Id)];
}

const InterceptedCall *lookUp(StringRef Symbol, bool OnWindows = false) {
  return findInterceptedCall(
      Triple(OnWindows ? "x86_64-w64-windows-gnu" : "x86_64-linux-gnu"),
      Symbol);
}

TEST(CallTable, EverySymbolFindsItsOwnRow) {
  for (const InterceptedCall &Row : interceptedCalls()) {
    const bool OnWindows = __ot::isOnlyOnWindows(Row.Id) || Row.isOperator();
    for (const StringRef Symbol : Row.symbols(OnWindows))
      EXPECT_EQ(lookUp(Symbol, OnWindows), &Row) << Symbol.str();
  }
}

TEST(CallTable, AnotherSystemsNamesAreTheProgramsOwn) {
  for (const char *Symbol : {"HeapAlloc", "_strdup", "_Znwy"})
    EXPECT_TRUE(lookUp(Symbol, true) && !lookUp(Symbol)) << Symbol;
  for (const char *Symbol : {"mmap", "getline", "strndup"})
    EXPECT_TRUE(!lookUp(Symbol, true) && lookUp(Symbol)) << Symbol;
}

TEST(CallTable, EveryRowHasItsOwnHook) {
  std::set<StringRef> Hooks;
  for (const InterceptedCall &Row : interceptedCalls())
    EXPECT_TRUE(Hooks.insert(Row.Hook).second) << Row.Hook.str();
}

TEST(CallTable, FindsAliases) {
  EXPECT_EQ(lookUp("mmap64"), &row(CallId::Mmap));
  EXPECT_EQ(lookUp("__getdelim"), &row(CallId::Getdelim));
  EXPECT_EQ(lookUp("_Exit"), &row(CallId::ExitNow));
}

TEST(CallTable, AllowsAnExtraUnderscoreOnlyInMangledNames) {
  EXPECT_EQ(lookUp("__Znwm"), &row(CallId::New));
  EXPECT_EQ(lookUp("___Znwm"), nullptr);
  EXPECT_EQ(lookUp("_malloc"), nullptr);
}

TEST(CallTable, OmitsPlacementAndClassOperators) {
  for (const char *Symbol :
       {"_ZnwmPv", "_ZnamPv", "_ZdlPvS_", "_ZdaPvS_", "_ZN4PoolnwEm", ""})
    EXPECT_EQ(lookUp(Symbol), nullptr) << Symbol;
}

TEST(CallTable, OperatorHooksAreNamedAfterTheirSignatures) {
  unsigned Operators = 0;
  for (const InterceptedCall &Row : interceptedCalls()) {
    if (!Row.isOperator())
      continue;
    ++Operators;
    const std::string Signature = demangle(Row.Symbol.str());
    const auto If = [&](StringRef Part, const char *Word) {
      return std::string(StringRef(Signature).contains(Part) ? Word : "");
    };
    EXPECT_EQ(Row.Hook.str(), If("operator new", "__ot_new") +
                                  If("operator delete", "__ot_delete") +
                                  If("[]", "_array") +
                                  If("void*, unsigned long", "_sized") +
                                  If("std::align_val_t", "_aligned") +
                                  If("std::nothrow_t const&", "_nothrow"));
  }
  EXPECT_EQ(Operators, 20U);
}

TEST(CallTable, MicrosoftOperatorsKeepTheirForm) {
  for (const InterceptedCall &Row : interceptedCalls()) {
    if (!Row.isOperator())
      continue;
    ASSERT_EQ(Row.symbols(false).size(), 2U) << Row.Hook.str();
    const std::string Signature = demangle(Row.symbols(false)[1].str());
    for (const auto &[Part, Word] : {std::pair("operator new", "_new"),
                                     {"operator delete", "_delete"},
                                     {"[]", "_array"},
                                     {", unsigned __int64", "_sized"},
                                     {"align_val_t", "_aligned"},
                                     {"nothrow_t", "_nothrow"}})
      EXPECT_EQ(StringRef(Signature).contains(Part), Row.Hook.contains(Word))
          << Signature;
  }
}

TEST(CallTable, DerivesTypesFromTheAbi) {
  LLVMContext Context;
  Type *Pointer = bytePointerType(Context);
  Type *Size = Type::getInt64Ty(Context);
  Type *Int = Type::getInt32Ty(Context);
  EXPECT_EQ(row(CallId::Calloc).HookType(Context),
            FunctionType::get(Pointer, {Size, Size, Pointer}, false));
  EXPECT_EQ(row(CallId::Free).originalType(Context),
            FunctionType::get(Type::getVoidTy(Context), {Pointer}, false));
  EXPECT_EQ(row(CallId::Asprintf).originalType(Context),
            FunctionType::get(Int, {Pointer, Pointer}, true));
  EXPECT_EQ(row(CallId::Vasprintf).originalType(Context),
            FunctionType::get(Int, {Pointer, Pointer, Pointer}, false));
}

TEST(CallTable, SizeArgumentsAreSizesOfReturnedBlocks) {
  LLVMContext Context;
  for (const InterceptedCall &Row : interceptedCalls()) {
    SCOPED_TRACE(Row.Symbol.str());
    const FunctionType *Signature = Row.originalType(Context);
    for (const unsigned Index : Row.sizeArguments()) {
      EXPECT_TRUE(Signature->getReturnType()->isPointerTy());
      ASSERT_LT(Index, Signature->getNumParams());
      EXPECT_TRUE(Signature->getParamType(Index)->isIntegerTy(64));
    }
  }
}

} // namespace
