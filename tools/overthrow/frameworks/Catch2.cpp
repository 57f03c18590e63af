// Versions 2 and 3.
#include "frameworks/Framework.h"

namespace ot {

/// A test case runs once for each of its sections.
static bool callsCatch2Test(const Frame &Callee, const Frame &) {
  return Callee.Function == "Catch::RunContext::runCurrentTest";
}

static TestName nameCatchTest(const Frame &Body, Sources &Files) {
  return nameByTitle(Body, Files, "", "\\,[]*~\"");
}

const Framework Catch2{callsCatch2Test, nameCatchTest};

} // namespace ot
