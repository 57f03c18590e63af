#include "frameworks/Framework.h"

#include "support/Text.h"

namespace ot {

/// The invoker makes the fixture, and destroys it.
static bool callsBoostTest(const Frame &Callee, const Frame &Caller) {
  return Callee.IsTest && !Caller.IsTest &&
         contains(Callee.Function, "_invoker");
}

/// Suites are namespaces.
static TestName nameBoostTest(const Frame &Body, Sources &) {
  constexpr std::string_view Ending = "::test_method";
  if (!endsWith(Body.Function, Ending))
    return {Body.Function};
  std::string Path =
      Body.Function.substr(0, Body.Function.size() - Ending.size());
  for (size_t At; (At = Path.find("::")) != std::string::npos;)
    Path.replace(At, 2, "/");
  return {Path, "--run_test=" + Path};
}

const Framework BoostTest{callsBoostTest, nameBoostTest};

} // namespace ot
