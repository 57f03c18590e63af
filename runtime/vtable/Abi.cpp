#include "vtable/Abi.h"

#include <algorithm>
#include <cstring>

bool __ot::readClassName(uintptr_t Address, ClassName &Name) {
  // The next page may be missing, so it is read only if the name goes on.
  constexpr size_t Max = sizeof Name - 1;
  size_t First = std::min(Max, pageSize() - Address % pageSize());
  Name[Max] = '\0';
  return copySafely(Name, Address, First) &&
         (First == Max || memchr(Name, 0, First) ||
          copySafely(Name + First, Address + First, Max - First));
}
