#include "frameworks/Framework.h"

namespace ot {

static bool callsOneTest(const Frame &Callee, const Frame &) {
  return Callee.Function == "UnityDefaultTestRun" ||
         Callee.Function == "UnityTestRunner";
}

const Framework Unity{callsOneTest, nameByFunction};

} // namespace ot
