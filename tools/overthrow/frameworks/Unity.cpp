#include "frameworks/Framework.h"

namespace ot {

static bool callsUnityTest(const Frame &Callee, const Frame &) {
  return Callee.Function == "UnityDefaultTestRun" ||
         Callee.Function == "UnityTestRunner";
}

const Framework Unity{callsUnityTest, nameByFunction};

} // namespace ot
