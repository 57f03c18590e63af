// Mach-O files for one processor. A universal file looks empty.
#include "symbols/ObjectFile.h"

#include "support/Files.h"
#include "support/Text.h"

#include <cstring>
#include <filesystem>
#include <mach-o/loader.h>
#include <mach-o/nlist.h>

namespace ot {

struct ObjectFile::Contents {
  std::string_view part(uint64_t Offset, uint64_t Size) const {
    return std::string_view(Bytes).substr(
        std::min<uint64_t>(Offset, Bytes.size()), Size);
  }

  /// What lies past the file's end reads as zero.
  template <typename T> T at(uint64_t Offset) const {
    T Value{};
    part(Offset, sizeof Value)
        .copy(reinterpret_cast<char *>(&Value), sizeof Value);
    return Value;
  }

  void readCommands() {
    auto Header = at<mach_header_64>(0);
    uint64_t Offset = sizeof Header;
    for (uint32_t Left = Header.magic == MH_MAGIC_64 ? Header.ncmds : 0; Left;
         --Left) {
      auto Command = at<load_command>(Offset);
      if (Command.cmdsize < sizeof Command || Command.cmdsize > Bytes.size())
        return;
      if (Command.cmd == LC_SYMTAB)
        Table = at<symtab_command>(Offset);
      if (Command.cmd == LC_SEGMENT_64)
        for (uint64_t Next = sizeof(segment_command_64);
             Next + sizeof(section_64) <= Command.cmdsize;
             Next += sizeof(section_64))
          Sections.push_back(at<section_64>(Offset + Next));
      Offset += Command.cmdsize;
    }
  }

  std::string_view names() const { return part(Table.stroff, Table.strsize); }

  std::string Bytes;
  std::vector<section_64> Sections;
  symtab_command Table{};
};

ObjectFile::ObjectFile(const std::string &Path) : Read(new Contents) {
  if (std::error_code Ignored; std::filesystem::is_regular_file(Path, Ignored))
    Read->Bytes = readFile(Path).value_or("");
  Read->readCommands();
}

ObjectFile::~ObjectFile() = default;

std::string_view ObjectFile::section(std::string_view Name) const {
  for (const section_64 &Each : Read->Sections)
    if (Name == std::string_view(Each.sectname,
                                 strnlen(Each.sectname, sizeof Each.sectname)))
      return Read->part(Each.offset, Each.size);
  return {};
}

// Symbols have no sizes, so each reaches to the next.
std::string ObjectFile::functionAt(uint64_t Address) const {
  nlist_64 Nearest{};
  uint64_t Size =
      Read->part(Read->Table.symoff, Read->Table.nsyms * sizeof Nearest).size();
  for (uint64_t Next = 0; Next < Size; Next += sizeof Nearest)
    if (auto Each = Read->at<nlist_64>(Read->Table.symoff + Next);
        (Each.n_type & (N_STAB | N_TYPE)) == N_SECT &&
        Each.n_value <= Address && Each.n_value >= Nearest.n_value)
      Nearest = Each;
  std::string_view Name = Read->names();
  Name.remove_prefix(std::min<size_t>(Nearest.n_un.n_strx, Name.size()));
  // The header's symbol is all that a stripped program has.
  if (!startsWith(Name, "_") || startsWith(Name, "__mh_"))
    return {};
  return std::string(Name.substr(1, Name.find('\0') - 1));
}

uint64_t ObjectFile::base() const { return 0; }

bool ObjectFile::hasAddressSanitizer() const {
  return contains(Read->names(), "___asan_init");
}

bool ObjectFile::usesMusl() const { return false; }
bool ObjectFile::hidesHooks() const { return false; }
bool ObjectFile::hidesOperatorNew() const { return false; }

} // namespace ot
