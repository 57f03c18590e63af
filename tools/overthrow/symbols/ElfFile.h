#ifndef OT_SYMBOLS_ELFFILE_H
#define OT_SYMBOLS_ELFFILE_H

#include "support/Descriptor.h"

#include <cstdint>
#include <string>

struct Elf;

namespace ot {

/// A file that cannot be read looks empty.
class ElfFile {
public:
  explicit ElfFile(const std::string &Path);
  ElfFile(const ElfFile &) = delete;
  ElfFile &operator=(const ElfFile &) = delete;
  ~ElfFile();

  std::string_view section(std::string_view Name) const;
  /// The demangled name of the function that holds the address, if it has one.
  std::string functionAt(uint64_t Address) const;

private:
  Descriptor File;
  Elf *Contents = nullptr;
};

} // namespace ot

#endif
