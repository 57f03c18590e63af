#include "frameworks/Framework.h"

#include "support/Text.h"

namespace ot {

/// A failed check jumps to the frame that called the test. The packaged library
/// has no name for that, but it is the innermost of the library's.
static bool callsCmockaTest(const Frame &Callee, const Frame &) {
  return Callee.Function == "cmocka_run_one_test_or_fixture" ||
         (startsWith(Callee.Module, "libcmocka") && Callee.Function.empty());
}

const Framework Cmocka{callsCmockaTest, nameByFunction};

} // namespace ot
