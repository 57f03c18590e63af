#include "symbols/ElfFile.h"

#include <cstdlib>
#include <cxxabi.h>
#include <fcntl.h>
#include <gelf.h>

namespace ot {

ElfFile::ElfFile(const std::string &Path)
    : File(open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  elf_version(EV_CURRENT);
  if (File)
    Contents = elf_begin(File.get(), ELF_C_READ_MMAP, nullptr);
}

ElfFile::~ElfFile() { elf_end(Contents); }

std::string_view ElfFile::section(std::string_view Name) const {
  size_t Names = 0;
  if (elf_getshdrstrndx(Contents, &Names) != 0)
    return {};
  for (Elf_Scn *Each = nullptr; (Each = elf_nextscn(Contents, Each));) {
    GElf_Shdr Header;
    const char *Found = gelf_getshdr(Each, &Header)
                            ? elf_strptr(Contents, Names, Header.sh_name)
                            : nullptr;
    if (!Found || Found != Name)
      continue;
    if (const Elf_Data *Data = elf_rawdata(Each, nullptr); Data && Data->d_buf)
      return {static_cast<const char *>(Data->d_buf), Data->d_size};
  }
  return {};
}

static std::string demangle(const char *Symbol) {
  char *Demangled = Symbol[0] == '_' && Symbol[1] == 'Z'
                        ? abi::__cxa_demangle(Symbol, nullptr, nullptr, nullptr)
                        : nullptr;
  std::string Name = Demangled ? Demangled : Symbol;
  free(Demangled);
  return Name;
}

std::string ElfFile::functionAt(uint64_t Address) const {
  const char *Best = nullptr;
  for (Elf_Scn *Each = nullptr; (Each = elf_nextscn(Contents, Each));) {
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
      const char *Name = elf_strptr(Contents, Header.sh_link, Symbol.st_name);
      if (Name && (!Best || std::string_view(Name).size() <
                                std::string_view(Best).size()))
        Best = Name;
    }
  }
  return Best ? demangle(Best) : "";
}

} // namespace ot
