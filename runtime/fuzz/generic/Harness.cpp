// For systems on which a harness runs as it would without Overthrow.
#include "injection/FailurePolicy.h"

namespace __ot {

bool isFuzzersCall(const Call &) { return false; }

} // namespace __ot

int __ot_fuzz(ot_harness Harness, const uint8_t *Data, size_t Size, ot_site) {
  return Harness(Data, Size);
}
