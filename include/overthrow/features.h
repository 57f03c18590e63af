// The features of features.def as a set, which the passes, the runtime and the
// wrappers share.
#ifndef OVERTHROW_FEATURES_H
#define OVERTHROW_FEATURES_H

#include <cstdint>

namespace __ot {

enum class Feature : uint8_t {
#define OT_FEATURE(Id, Flag, Global, Help) Id,
#include "overthrow/features.def"
};

constexpr unsigned ModuleCount = 4;

struct FeatureRow {
  Feature Id;
  const char *Flag, *Global, *Help;
};

inline constexpr FeatureRow FeatureRows[] = {
#define OT_FEATURE(Id, Flag, Global, Help) {Feature::Id, Flag, #Global, Help},
#include "overthrow/features.def"
};

struct FeatureSet {
  uint32_t Bits = 0;

  static constexpr uint32_t bitOf(Feature Which) {
    return 1U << static_cast<unsigned>(Which);
  }
  template <typename... Features>
  constexpr bool hasAny(Features... Which) const {
    return Bits & (bitOf(Which) | ...);
  }
  constexpr bool has(Feature Which) const { return hasAny(Which); }
  constexpr void set(Feature Which, bool On) {
    Bits = On ? Bits | bitOf(Which) : Bits & ~bitOf(Which);
  }
  constexpr bool isDefault() const { return Bits == bitOf(Feature::Alloc); }
};

} // namespace __ot

#endif
