#include "symbols/SystemCode.h"

#include "support/Text.h"

#include <algorithm>

namespace ot {

using Words = std::initializer_list<std::string_view>;

static bool startsWithAny(std::string_view Text, Words Prefixes) {
  return std::any_of(Prefixes.begin(), Prefixes.end(),
                     [&](auto Each) { return startsWith(Text, Each); });
}

static bool containsAny(std::string_view Text, Words Parts) {
  return std::any_of(Parts.begin(), Parts.end(),
                     [&](auto Each) { return contains(Text, Each); });
}

bool isSystemCode(const Frame &Candidate) {
  return containsAny(Candidate.File,
                     {"/include/c++/", "-gnu/bits/", "-gnu/c++/",
                      "/usr/include/bits/", "/compiler-rt/", "/include/gtest/",
                      "/include/gmock/"}) ||
         startsWithAny(Candidate.Function,
                       {"std::", "__gnu_cxx::", "__cxxabiv1::",
                        "__clang_call_terminate", "__libc_", "__sanitizer",
                        "__asan", "__ubsan", "__interceptor_"}) ||
         Candidate.Function == "_start";
}

bool isSystemLibrary(std::string_view Name) {
  return startsWithAny(Name,
                       {"libc.so", "libstdc++.so", "libc++", "libgcc_s.so",
                        "libm.so", "ld-", "linux-vdso", "libsystem_"});
}

bool isCLibraryCode(const Frame &Candidate) {
  return startsWithAny(Candidate.Module, {"libc.so", "libsystem_"}) ||
         startsWithAny(Candidate.Function, {"__libc_", "scudo::"});
}

bool isAssertionHandler(const Frame &Candidate) {
  return containsAny(Candidate.Function,
                     {"assert_fail", "assert_perror", "assert_rtn"});
}

bool isAssertionMessage(std::string_view Line) {
  return contains(Line, ": Assertion `") ||
         startsWith(Line, "Assertion failed: ");
}

bool isCLibraryComplaint(std::string_view Line) {
  return containsAny(Line,
                     {"(): ", " detected ***", "corrupt", " malloc: *** "});
}

} // namespace ot
