// With --ot-fuzz on a link, the fuzzer's call of the harness comes here, so the
// harness itself need not have been compiled with that flag.
#include "overthrow/runtime_abi.h"
#include "support/Compiler.h"

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the
// linker's names
extern "C" {
extern OT_WEAK OT_HIDDEN const char __ot_config_fuzz = 1;

int __real_LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

int __wrap_LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  return __ot_fuzz(__real_LLVMFuzzerTestOneInput, Data, Size, nullptr);
}
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
