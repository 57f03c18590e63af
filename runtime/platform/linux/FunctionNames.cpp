// The functions in a module's symbol table.
#include "platform/Modules.h"

#include <cstdio>
#include <cstdlib>
#include <link.h>

// NOLINTNEXTLINE(readability-identifier-naming): the C++ ABI's name
extern "C" OT_WEAK OT_EXPORT char *__cxa_demangle(const char *, char *,
                                                  size_t *, int *);

namespace __ot {

static void visitSymbols(const char *File, size_t Size, uintptr_t Bias,
                         FunctionRef<void(const char *, Range)> Visit) {
  const auto *Header = reinterpret_cast<const ElfW(Ehdr) *>(File);
  if (Size < sizeof *Header ||
      Header->e_shoff + Header->e_shnum * sizeof(ElfW(Shdr)) > Size)
    return;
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
      uintptr_t Start = Bias + Symbol->st_value;
      if (ELF64_ST_TYPE(Symbol->st_info) == STT_FUNC && Symbol->st_size &&
          Name < Size)
        Visit(File + Name, {Start, Start + Symbol->st_size});
    }
    // The full table comes last in the file, and includes the dynamic one.
    return;
  }
}

void visitFunctions(const Module &Owner,
                    FunctionRef<void(const char *, Range)> Visit) {
  size_t Size = 0;
  if (void *File = mapFile(Owner.Path, /*Shared=*/false, Size)) {
    visitSymbols(static_cast<char *>(File), Size, Owner.Bias, Visit);
    unmapStorage(File, Size);
  }
}

bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room) {
  bool Found = false;
  visitFunctions(Owner, [&](const char *Symbol, Range Code) {
    if (Found || !Code.contains(Owner.Bias + Offset))
      return;
    Found = true;
    bool CanDemangle = __cxa_demangle && Symbol[0] == '_' && Symbol[1] == 'Z';
    char *Demangled = CanDemangle
                          ? __cxa_demangle(Symbol, nullptr, nullptr, nullptr)
                          : nullptr;
    snprintf(Name, Room, "%s", Demangled ? Demangled : Symbol);
    free(Demangled);
  });
  return Found;
}

} // namespace __ot
