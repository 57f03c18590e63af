#include "symbols/ObjectFile.h"

#include "overthrow/internal/pe.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <cstdlib>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

namespace ot {

struct ObjectFile::Contents {
  Descriptor File;
  Elf *Parsed = nullptr;

  __ot::pe::File asWindows() const {
    size_t Size = 0;
    const char *Bytes = elf_rawfile(Parsed, &Size);
    return __ot::pe::File({Bytes, Size});
  }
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
  if (__ot::pe::File Image = Read->asWindows(); Image.isValid())
    return Image.contents(Name);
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

template <typename Visitor> static void visitSymbols(Elf *File, Visitor Visit) {
  for (Elf_Scn *Each = nullptr; (Each = elf_nextscn(File, Each));) {
    GElf_Shdr Header;
    if (!gelf_getshdr(Each, &Header) ||
        (Header.sh_type != SHT_DYNSYM && Header.sh_type != SHT_SYMTAB))
      continue;
    Elf_Data *Data = elf_getdata(Each, nullptr);
    GElf_Sym Symbol;
    for (int I = 0; gelf_getsym(Data, I, &Symbol); ++I)
      Visit(Symbol, [&]() -> std::string_view {
        const char *Name = elf_strptr(File, Header.sh_link, Symbol.st_name);
        return Name ? Name : "";
      });
  }
}

std::string ObjectFile::functionAt(uint64_t Address) const {
  if (uint32_t End; Read->asWindows().isValid())
    return std::string(Read->asWindows().symbolAround(Address, End).Name);
  std::string_view Best;
  visitSymbols(Read->Parsed, [&](const GElf_Sym &Symbol, auto NameOf) {
    if (GELF_ST_TYPE(Symbol.st_info) != STT_FUNC ||
        Address - Symbol.st_value >= Symbol.st_size)
      return;
    // Of a function's names, users know the shortest.
    std::string_view Name = NameOf();
    if (!Name.empty() && (Best.empty() || Name.size() < Best.size()))
      Best = Name;
  });
  return std::string(Best);
}

uint64_t ObjectFile::base() const {
  __ot::pe::File Image = Read->asWindows();
  return Image.isValid() ? Image.preferredBase() : 0;
}

bool ObjectFile::hasAddressSanitizer() const {
  return contains(section(".dynstr"), "__asan_init");
}

bool ObjectFile::usesMusl() const {
  return contains(section(".interp"), "ld-musl");
}

bool ObjectFile::hidesHooks() const {
  if (section(".interp").empty() || contains(section(".dynstr"), "__ot_hooks"))
    return false;
  // A link without the wrappers exports it only for a library that needs it.
  bool IsGlobal = false;
  visitSymbols(Read->Parsed, [&](const GElf_Sym &Symbol, auto NameOf) {
    IsGlobal |= GELF_ST_BIND(Symbol.st_info) != STB_LOCAL &&
                GELF_ST_VISIBILITY(Symbol.st_other) == STV_DEFAULT &&
                NameOf() == "__ot_hooks";
  });
  return !IsGlobal;
}

bool ObjectFile::hidesOperatorNew() const {
  return !contains(section(".strtab"), "_Znwm") &&
         !contains(section(".dynstr"), "_Znwm") &&
         contains(section(".rodata"), "std::bad_alloc");
}

} // namespace ot
