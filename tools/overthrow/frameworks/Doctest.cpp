#include "frameworks/Framework.h"

namespace ot {

static bool callsDoctest(const Frame &Callee, const Frame &Caller) {
  return Callee.IsTest && Caller.Function == "doctest::Context::run";
}

static TestName nameDoctest(const Frame &Body, Sources &Files) {
  return nameByTitle(Body, Files, "--dt-test-case=", "\\,");
}

const Framework Doctest{callsDoctest, nameDoctest};

} // namespace ot
