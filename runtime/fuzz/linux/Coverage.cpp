#include "fuzz/Coverage.h"

#include "core/Storage.h"
#include "support/Compiler.h"

#include <algorithm>
#include <cstdint>

extern "C" {
extern OT_WEAK OT_HIDDEN uint8_t __start___sancov_cntrs[],
    __stop___sancov_cntrs[];
extern OT_WEAK OT_EXPORT uint8_t *__afl_area_ptr;
extern OT_WEAK OT_EXPORT uint32_t __afl_final_loc, __afl_map_size;
}

namespace __ot {

static uint8_t *Counters, *Saved;
static size_t Count, Room;

void saveCoverage() {
  Counters = __start___sancov_cntrs;
  Count = __stop___sancov_cntrs - Counters;
  if (!Count && &__afl_area_ptr && &__afl_final_loc && &__afl_map_size) {
    Counters = __afl_area_ptr;
    Count = std::min(__afl_final_loc + 1, __afl_map_size);
  }
  if (Count > Room) {
    Saved = static_cast<uint8_t *>(allocateForever(Count));
    Room = Count = Saved ? Count : 0;
  }
  std::copy_n(Counters, Count, Saved);
}

void mergeCoverage() {
  std::transform(Saved, Saved + Count, Counters, Counters,
                 [](uint8_t Before, uint8_t Now) -> uint8_t {
                   return Before ? Before : Now != 0;
                 });
}

} // namespace __ot
