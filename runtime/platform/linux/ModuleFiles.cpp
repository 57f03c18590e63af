// The symbols and sections in modules' files.
#include "core/ModuleList.h"
#include "platform/Allocator.h"
#include "platform/Modules.h"

#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <link.h>

// NOLINTNEXTLINE(readability-identifier-naming): the C++ ABI's name
extern "C" OT_WEAK OT_EXPORT char *__cxa_demangle(const char *, char *,
                                                  size_t *, int *);

namespace __ot {

namespace {

/// A module's file, mapped for a moment. One that cannot be read has no
/// sections.
class ModuleFile {
public:
  explicit ModuleFile(const Module &Owner)
      : Bias(Owner.Bias),
        File(static_cast<char *>(mapFile(Owner.Path, /*Shared=*/false, Size))),
        Header(reinterpret_cast<ElfW(Ehdr) *>(File)) {
    if (File && Size >= sizeof *Header &&
        Header->e_shoff + Header->e_shnum * sizeof *Sections <= Size) {
      Sections = reinterpret_cast<ElfW(Shdr) *>(File + Header->e_shoff);
      Count = Header->e_shnum;
    }
  }
  ModuleFile(const ModuleFile &) = delete;
  ModuleFile &operator=(const ModuleFile &) = delete;
  ~ModuleFile() {
    if (File)
      unmapStorage(File, Size);
  }

  void visitSymbols(unsigned Type,
                    FunctionRef<void(const char *, Range)> Visit) const {
    // The full table comes last in the file, and includes the dynamic one.
    unsigned I = Count;
    while (I && Sections[I - 1].sh_type != SHT_SYMTAB &&
           Sections[I - 1].sh_type != SHT_DYNSYM)
      --I;
    if (!I || Sections[I - 1].sh_offset + Sections[I - 1].sh_size > Size)
      return;
    const ElfW(Shdr) &Table = Sections[I - 1];
    const auto *Symbol =
        reinterpret_cast<const ElfW(Sym) *>(File + Table.sh_offset);
    for (size_t Left = Table.sh_size / sizeof *Symbol; Left; --Left, ++Symbol)
      if (ELF64_ST_TYPE(Symbol->st_info) == Type && Symbol->st_size &&
          Symbol->st_shndx)
        Visit(text(Table.sh_link, Symbol->st_name),
              loaded(Symbol->st_value, Symbol->st_size));
  }

  void visitSections(const char *Name, FunctionRef<void(Range)> Visit) const {
    for (const ElfW(Shdr) *Each = Sections; Each != Sections + Count; ++Each)
      if ((Each->sh_flags & SHF_ALLOC) &&
          strcmp(text(Header->e_shstrndx, Each->sh_name), Name) == 0)
        Visit(loaded(Each->sh_addr, Each->sh_size));
  }

private:
  const char *text(unsigned Table, size_t Offset) const {
    return Table < Count && Sections[Table].sh_offset + Offset < Size
               ? File + Sections[Table].sh_offset + Offset
               : "";
  }
  Range loaded(uintptr_t Address, size_t Length) const {
    return {Bias + Address, Bias + Address + Length};
  }

  uintptr_t Bias;
  size_t Size = 0;
  char *File;
  const ElfW(Ehdr) * Header;
  const ElfW(Shdr) *Sections = nullptr;
  unsigned Count = 0;
};

} // namespace

static void visitUsersFiles(FunctionRef<void(const ModuleFile &)> Visit) {
  for (ModuleRole Role : {ModuleRole::Executable, ModuleRole::Other})
    visitModules([&](const Module &Each) {
      if (Each.Role == Role)
        Visit(ModuleFile(Each));
    });
}

void visitFunctions(const Module &Owner,
                    FunctionRef<void(const char *, Range)> Visit) {
  ModuleFile(Owner).visitSymbols(STT_FUNC, Visit);
}

void visitSections(const char *Name, FunctionRef<void(Range)> Visit) {
  visitUsersFiles(
      [&](const ModuleFile &File) { File.visitSections(Name, Visit); });
}

Range findVariable(const char *Name) {
  // How C++ spells a static variable at file scope.
  char Mangled[256];
  snprintf(Mangled, sizeof Mangled, "_ZL%zu%s", strlen(Name), Name);
  Range Found;
  visitUsersFiles([&](const ModuleFile &File) {
    File.visitSymbols(STT_OBJECT, [&](const char *Symbol, Range Span) {
      if (!Found.Begin &&
          (strcmp(Symbol, Name) == 0 || strcmp(Symbol, Mangled) == 0))
        Found = Span;
    });
  });
  return Found;
}

void demangle(const char *Mangled, char *Name, size_t Room) {
  char *Demangled = __cxa_demangle
                        ? __cxa_demangle(Mangled, nullptr, nullptr, nullptr)
                        : nullptr;
  snprintf(Name, Room, "%s", Demangled ? Demangled : Mangled);
  Real.Free(Demangled);
}

static Range findSymbol(const Module &Owner, unsigned Type, uintptr_t Offset,
                        char *Name, size_t Room) {
  Range Found;
  ModuleFile(Owner).visitSymbols(Type, [&](const char *Symbol, Range Span) {
    if (Found.End || !Span.contains(Owner.Bias + Offset))
      return;
    Found = Span;
    demangleSymbol(Symbol, Name, Room);
  });
  return Found;
}

bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room) {
  return findSymbol(Owner, STT_FUNC, Offset, Name, Room).End;
}

bool findVariableName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room, Range &Span) {
  Span = findSymbol(Owner, STT_OBJECT, Offset, Name, Room);
  return Span.End;
}

} // namespace __ot
