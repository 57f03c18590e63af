// Whose code a file, a function or a module is. The passes, the runtime and the
// tool all ask this table. What no row claims is the code under test.
#ifndef OVERTHROW_INTERNAL_ORIGINS_H
#define OVERTHROW_INTERNAL_ORIGINS_H

#include <string_view>

namespace __ot::origin {

/// Bits, since a header can be both installed and a framework's.
enum Kind : unsigned {
  CLibrary = 1,
  CxxLibrary = 2,
  /// The loader, the sanitizers, and what a compiler generates or links in.
  Toolchain = 4,
  System = CLibrary | CxxLibrary | Toolchain,
  /// Any installed header. It is not traced or checked, but it can be blamed.
  Installed = 8,
  Framework = 16,
  /// A test's body, even inside its framework's namespace.
  Test = 32,
  Overthrow = 64,
};

/// A Function is demangled and a Symbol is not. A Scope is the part of a symbol
/// from its outermost name on, and a Module is the name of a library's file.
enum Key { File, Function, Symbol, Scope, Module };
enum Match { Contains, StartsWith, EndsWith, Equals };

struct Row {
  Kind Owner;
  Key By;
  Match How;
  std::string_view Texts[5];
};

// clang-format off
inline constexpr Row Table[] = {
    {CLibrary, File, Contains, {"-gnu/bits/", "/usr/include/bits/"}},
    {CLibrary, File, Contains, {"mingw32/include/", "/mingw-w64/include/",
                                "mingw-w64-crt/", "mingw-w64-libraries/"}},
    {CLibrary, File, Contains, {"/ucrt/", "\\vctools\\crt\\"}},
    {CLibrary, Function, StartsWith, {"__libc_"}},
    {CLibrary, Module, StartsWith, {"libc.so", "libsystem_", "vcruntime140"}},
    {CLibrary, Module, Equals, {"msvcrt.dll", "ucrtbase.dll", "ntdll.dll",
                                "kernel32.dll", "kernelbase.dll"}},
    {CxxLibrary, File, Contains, {"/include/c++/", "-gnu/c++/", "/libstdc++-v3/",
                                  "/VC/Tools/MSVC/", "/crt/include/"}},
    {CxxLibrary, Function, StartsWith, {"std::", "__gnu_cxx::", "__cxxabiv1::"}},
    // At the start of a name, every substitution stands for something in std.
    {CxxLibrary, Scope, StartsWith, {"S", "9__gnu_cxx"}},
    {CxxLibrary, Module, StartsWith, {"libstdc++.so", "libc++", "msvcp140"}},
    {Toolchain, File, Contains, {"/compiler-rt/", "/src/libgcc/"}},
    {Toolchain, Function, Equals, {"_start"}},
    {Toolchain, Function, StartsWith, {"__clang_call_terminate", "__sanitizer",
                                       "__asan", "__ubsan", "__interceptor_"}},
    {Toolchain, Symbol, StartsWith, {"__clang_", "__llvm_", "asan.", "tsan.",
                                     "sancov."}},
    {Toolchain, Module, StartsWith, {"ld-", "linux-vdso", "libgcc_s.so",
                                     "libm.so"}},
    {Installed, File, Contains, {"/usr/include/", "/lib/clang/", ".sdk/System/"}},
    {Framework, File, Contains, {"/include/gtest/", "/include/gmock/",
                                 "/googletest/src/", "/googlemock/src/"}},
    {Framework, File, Contains, {"/include/catch2/", "/catch.hpp", "/doctest.h",
                                 "/catch_amalgamated.", "/boost/test/"}},
    
    {Framework, Function, StartsWith, {"testing::", "Catch::", "doctest::",
                                       "boost::unit_test::", "boost::test_tools::"}},
    {Framework, Scope, StartsWith, {"7testing", "5Catch", "7doctest",
                                    "5boost9unit_test", "5boost10test_tools"}},
    // A C file that defines one of these is a framework's.
    {Framework, Symbol, Equals, {"UnityTestRunner", "unity_malloc", "srunner_run_all",
                                 "send_ctx_info", "check_list_create"}},
    {Framework, Symbol, StartsWith, {"_cmocka_run_group_tests", "_ck_assert_failed",
                                     "_tcase_add_test", "UnityAssert", "UnityFail"}},
    {Framework, Symbol, Equals, {"_assert_true", "_assert_int_equal", "UnityBegin",
                                 "_assert_string_equal", "UnityDefaultTestRun"}},
    {Test, Function, EndsWith, {"::TestBody", "::test_method"}},
    {Test, Function, Contains, {"::TestBody("}},
    {Test, Symbol, Contains, {"8TestBodyEv", "11test_methodEv", "DOCTEST_ANON_FUNC_",
                              "C_A_T_C_H_", "CATCH2_INTERNAL_TEST_"}},
    {Framework, File, Contains, {"/include/overthrow/guarantee"}},
    {Overthrow, File, Contains, {"/include/overthrow/"}},
    {Overthrow, Function, StartsWith, {"__ot_", "__ot::", "__wrap_"}},
    // What stays of Microsoft's symbols where they cannot be demangled.
    {Overthrow, Function, Contains, {"@__ot@@"}},
    {Overthrow, Symbol, StartsWith, {"__ot_", "_ZN4__ot", "_ZNK4__ot"}},
};
// clang-format on

inline bool matches(Match How, std::string_view Text, std::string_view Name) {
  if (How == Contains)
    return Name.find(Text) != Name.npos;
  size_t Extra = Name.size() - Text.size();
  return Name.size() >= Text.size() && (How != Equals || !Extra) &&
         std::string_view(Name.data() + (How == EndsWith ? Extra : 0),
                          Text.size()) == Text;
}

/// Whether a row of one of the `Kinds` claims the name.
inline bool is(unsigned Kinds, Key By, std::string_view Name) {
  for (const Row &Each : Table)
    if ((Each.Owner & Kinds) && Each.By == By)
      for (std::string_view Text : Each.Texts)
        if (!Text.empty() && matches(Each.How, Text, Name))
          return true;
  return false;
}

} // namespace __ot::origin

#endif
