// Hashes that name points and findings. Users store those names, so the
// functions must give the same values in every release.
#ifndef OVERTHROW_HASH_H
#define OVERTHROW_HASH_H

#include <cstddef>
#include <cstdint>

namespace __ot {

constexpr uint64_t mixHash(uint64_t Hash, uint64_t Value) {
  Hash = (Hash ^ Value) * 0x9e3779b97f4a7c15 + 1;
  Hash = (Hash ^ (Hash >> 32)) * 0xd6e8feb86659fd93;
  return Hash ^ (Hash >> 29);
}

constexpr uint64_t hashBytes(const char *Bytes, size_t Size,
                             uint64_t Hash = 0) {
  for (size_t I = 0; I < Size; ++I)
    Hash = mixHash(Hash, static_cast<unsigned char>(Bytes[I]));
  return Hash;
}

} // namespace __ot

#endif
