// With --ot-fuzz on a link, the fuzzer's call of the harness comes here, so the
// harness itself need not have been compiled with that flag.
#include "fuzz/Harness.h"
#include "overthrow/runtime_abi.h"
#include "support/Compiler.h"
#include "support/Print.h"

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the
// linker's names
extern "C" {
extern OT_WEAK OT_HIDDEN const char __ot_config_fuzz = 1;

OT_WEAK OT_EXPORT int __real_LLVMFuzzerTestOneInput(const uint8_t *Data,
                                                    size_t Size);

int __wrap_LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  return __ot_fuzz(__real_LLVMFuzzerTestOneInput, Data, Size, nullptr);
}
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

// The linker cannot redirect a call from the harness's own file.
__attribute__((destructor)) static void warnIfUnused() {
  if (__real_LLVMFuzzerTestOneInput && !__ot::hasRunHarness())
    __ot::printLine("overthrow: warning: no allocation was failed; if the "
                    "harness is called from its own file, compile that file "
                    "with --ot-fuzz");
}
