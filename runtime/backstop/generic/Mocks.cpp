// For systems whose linkers' --wrap is not followed.
#include "platform/Allocator.h"

namespace __ot {

bool HasMocks;
void *findMock(CallId, uintptr_t) { return nullptr; }

} // namespace __ot
