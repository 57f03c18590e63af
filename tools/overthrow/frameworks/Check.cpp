#include "frameworks/Framework.h"

namespace ot {

/// Unless CK_FORK is no, a test ends with its process.
static bool callsCheckTest(const Frame &Callee, const Frame &) {
  return Callee.Function == "tcase_run_tfun_nofork";
}

const Framework Check{callsCheckTest, nameByFunction, "srunner_run_tagged"};

} // namespace ot
