#include "symbols/ObjectFile.h"

#include "support/Descriptor.h"
#include "support/Text.h"

#include <cstdlib>
#include <fcntl.h>
#include <gelf.h>

namespace ot {

struct ObjectFile::Contents {
  Descriptor File;
  Elf *Parsed = nullptr;
};

ObjectFile::ObjectFile(const std::string &Path)
    : Read(new Contents{
          Descriptor(open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))}) {
  elf_version(EV_CURRENT);
  if (Read->File)
    Read->Parsed = elf_begin(Read->File.get(), ELF_C_READ_MMAP, nullptr);
}

ObjectFile::~ObjectFile() { elf_end(Read->Parsed); }

std::string_view ObjectFile::section(std::string_view Name) const {
  size_t Names = 0;
  if (elf_getshdrstrndx(Read->Parsed, &Names) != 0)
    return {};
  for (Elf_Scn *Each = nullptr; (Each = elf_nextscn(Read->Parsed, Each));) {
    GElf_Shdr Header;
    const char *Found = gelf_getshdr(Each, &Header)
                            ? elf_strptr(Read->Parsed, Names, Header.sh_name)
                            : nullptr;
    if (!Found || Found != Name)
      continue;
    if (const Elf_Data *Data = elf_rawdata(Each, nullptr); Data && Data->d_buf)
      return {static_cast<const char *>(Data->d_buf), Data->d_size};
  }
  return {};
}

std::string ObjectFile::functionAt(uint64_t Address) const {
  const char *Best = nullptr;
  for (Elf_Scn *Each = nullptr; (Each = elf_nextscn(Read->Parsed, Each));) {
    GElf_Shdr Header;
    if (!gelf_getshdr(Each, &Header) ||
        (Header.sh_type != SHT_DYNSYM && Header.sh_type != SHT_SYMTAB))
      continue;
    Elf_Data *Data = elf_getdata(Each, nullptr);
    GElf_Sym Symbol;
    for (int I = 0; gelf_getsym(Data, I, &Symbol); ++I) {
      if (GELF_ST_TYPE(Symbol.st_info) != STT_FUNC ||
          Address - Symbol.st_value >= Symbol.st_size)
        continue;
      // Of a function's names, users know the shortest.
      const char *Name =
          elf_strptr(Read->Parsed, Header.sh_link, Symbol.st_name);
      if (Name && (!Best || std::string_view(Name).size() <
                                std::string_view(Best).size()))
        Best = Name;
    }
  }
  return Best ? Best : "";
}

bool ObjectFile::hasAddressSanitizer() const {
  return contains(section(".dynstr"), "__asan_init");
}

bool ObjectFile::usesMusl() const {
  return contains(section(".interp"), "ld-musl");
}

bool ObjectFile::hidesHooks() const {
  return !section(".interp").empty() &&
         !contains(section(".dynstr"), "__ot_hooks");
}

bool ObjectFile::hidesOperatorNew() const {
  return section(".symtab").empty() && !contains(section(".dynstr"), "_Znwm") &&
         contains(section(".rodata"), "std::bad_alloc");
}

} // namespace ot
