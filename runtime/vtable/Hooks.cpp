#include "overthrow/runtime_abi.h"
void __ot_vcall(const void *, size_t, const char *, uint32_t, ot_site) {}
