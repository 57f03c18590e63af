// Names for the stacks that the runtime prints by itself.
#include "platform/Modules.h"

#include <cstdio>
#include <cstdlib>
#include <link.h>

// NOLINTNEXTLINE(readability-identifier-naming): the C++ ABI's name
extern "C" OT_WEAK OT_EXPORT char *__cxa_demangle(const char *, char *,
                                                  size_t *, int *);

namespace __ot {

static const char *searchSymbols(const char *File, size_t Size,
                                 uintptr_t Offset) {
  const auto *Header = reinterpret_cast<const ElfW(Ehdr) *>(File);
  if (Size < sizeof *Header ||
      Header->e_shoff + Header->e_shnum * sizeof(ElfW(Shdr)) > Size)
    return nullptr;
  const auto *Sections =
      reinterpret_cast<const ElfW(Shdr) *>(File + Header->e_shoff);
  for (int I = Header->e_shnum - 1; I >= 0; --I) {
    const ElfW(Shdr) &Table = Sections[I];
    if ((Table.sh_type != SHT_SYMTAB && Table.sh_type != SHT_DYNSYM) ||
        Table.sh_offset + Table.sh_size > Size ||
        Table.sh_link >= Header->e_shnum)
      continue;
    const auto *Symbol =
        reinterpret_cast<const ElfW(Sym) *>(File + Table.sh_offset);
    for (size_t Left = Table.sh_size / sizeof *Symbol; Left; --Left, ++Symbol) {
      size_t Name = Sections[Table.sh_link].sh_offset + Symbol->st_name;
      if (ELF64_ST_TYPE(Symbol->st_info) == STT_FUNC &&
          Offset - Symbol->st_value < Symbol->st_size && Name < Size)
        return File + Name;
    }
  }
  return nullptr;
}

bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room) {
  size_t Size = 0;
  void *File = mapFile(Owner.Path, /*Shared=*/false, Size);
  if (!File)
    return false;
  const char *Found = searchSymbols(static_cast<char *>(File), Size, Offset);
  if (Found) {
    bool CanDemangle = __cxa_demangle && Found[0] == '_' && Found[1] == 'Z';
    char *Demangled = CanDemangle
                          ? __cxa_demangle(Found, nullptr, nullptr, nullptr)
                          : nullptr;
    snprintf(Name, Room, "%s", Demangled ? Demangled : Found);
    free(Demangled);
  }
  unmapStorage(File, Size);
  return Found;
}

} // namespace __ot
