#include "symbols/SystemCode.h"

#include "overthrow/internal/origins.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

namespace origin = __ot::origin;

static bool containsAny(std::string_view Text,
                        std::initializer_list<std::string_view> Parts) {
  return std::any_of(Parts.begin(), Parts.end(),
                     [&](auto Each) { return contains(Text, Each); });
}

bool isSystemCode(const Frame &Candidate) {
  constexpr unsigned Kinds = origin::System | origin::Framework;
  return origin::is(Kinds, origin::File, Candidate.File) ||
         (origin::is(Kinds, origin::Function, Candidate.Function) &&
          !origin::is(origin::Test, origin::Function, Candidate.Function));
}

bool isCLibraryCode(const Frame &Candidate) {
  return origin::is(origin::CLibrary, origin::Module, Candidate.Module) ||
         origin::is(origin::CLibrary, origin::Function, Candidate.Function) ||
         startsWith(Candidate.Function, "scudo::");
}

bool isAssertionHandler(const Frame &Candidate) {
  return isOneOf(Candidate.Function, {"_assert", "_wassert"}) ||
         containsAny(Candidate.Function,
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
