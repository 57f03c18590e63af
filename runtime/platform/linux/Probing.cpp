#include "platform/Probing.h"

#include "platform/Modules.h"

#include <unistd.h>

namespace __ot {

bool staysMapped(uintptr_t Address) {
  constexpr uintptr_t NearbyFrames = 256 << 10;
  auto Frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  // The executable and the main heap lie below the break.
  return Address - Frame < NearbyFrames ||
         Address < reinterpret_cast<uintptr_t>(sbrk(0)) || findModule(Address);
}

bool mayBeCode(uintptr_t Address) {
  if (findModule(Address))
    return isModuleCode(Address);
  char First;
  bool May = copySafely(&First, Address, 1);
  if (May)
    visitWritableMappings([&](Range Span, MappingUse Use) {
      if (Span.contains(Address) &&
          (Use == MappingUse::Heap || Use == MappingUse::Stack))
        May = false;
    });
  return May;
}

} // namespace __ot
