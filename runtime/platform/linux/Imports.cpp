#include "platform/linux/Imports.h"

#include "support/Errno.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {
namespace {

#if defined(__x86_64__)
constexpr uint32_t JumpSlot = R_X86_64_JUMP_SLOT, DataSlot = R_X86_64_GLOB_DAT;
#else
constexpr uint32_t JumpSlot = R_AARCH64_JUMP_SLOT,
                   DataSlot = R_AARCH64_GLOB_DAT;
#endif

class ImportTable {
public:
  explicit ImportTable(const Module &Importer) : Importer(Importer) {
    dl_iterate_phdr(
        [](dl_phdr_info *Info, size_t, void *Self) -> int {
          return static_cast<ImportTable *>(Self)->read(*Info);
        },
        this);
  }

  void redirect(void *(*Replace)(const char *)) const {
    redirect(DT_JMPREL, DT_PLTRELSZ, Replace);
    // Those of -fno-plt, and the functions whose addresses are also taken.
    redirect(DT_RELA, DT_RELASZ, Replace);
  }

private:
  void redirect(int Table, int Size, void *(*Replace)(const char *)) const {
    const auto *Symbols = table<Elf64_Sym>(DT_SYMTAB);
    const char *Names = table<char>(DT_STRTAB);
    const auto *First = table<Elf64_Rela>(Table);
    size_t Count = Values[Size] / sizeof *First;
    for (const Elf64_Rela *Each = First; Each != First + Count; ++Each) {
      uint32_t Type = ELF64_R_TYPE(Each->r_info);
      const Elf64_Sym &Symbol = Symbols[ELF64_R_SYM(Each->r_info)];
      if ((Type == JumpSlot || Type == DataSlot) &&
          Symbol.st_shndx == SHN_UNDEF)
        if (void *Target = Replace(Names + Symbol.st_name))
          store(Importer.Bias + Each->r_offset, Target);
    }
  }

  bool read(const dl_phdr_info &Info) {
    if (Info.dlpi_addr != Importer.Bias)
      return false;
    for (int I = 0; I < Info.dlpi_phnum; ++I) {
      const Elf64_Phdr &Header = Info.dlpi_phdr[I];
      uintptr_t Start = Info.dlpi_addr + Header.p_vaddr;
      if (Header.p_type == PT_GNU_RELRO)
        ReadOnly = {Start & -pageSize(),
                    (Start + Header.p_memsz) & -pageSize()};
      for (auto *Entry = reinterpret_cast<const Elf64_Dyn *>(Start);
           Header.p_type == PT_DYNAMIC && Entry->d_tag != DT_NULL; ++Entry)
        if (Entry->d_tag > 0 && Entry->d_tag <= DT_JMPREL)
          Values[Entry->d_tag] = Entry->d_un.d_val;
    }
    return true;
  }

  /// glibc has added the bias to these addresses, and musl has not.
  template <typename T> const T *table(int Tag) const {
    return reinterpret_cast<const T *>(
        Values[Tag] +
        (Importer.Span.contains(Values[Tag]) ? 0 : Importer.Bias));
  }

  void store(uintptr_t Slot, void *Target) const {
    auto Protect = [&](long Access) {
      return !ReadOnly.contains(Slot) ||
             syscall(SYS_mprotect, Slot & -pageSize(), pageSize(), Access) == 0;
    };
    if (!Protect(PROT_READ | PROT_WRITE))
      return;
    *reinterpret_cast<void **>(Slot) = Target;
    Protect(PROT_READ);
  }

  const Module &Importer;
  uintptr_t Values[DT_JMPREL + 1] = {};
  Range ReadOnly;
};

} // namespace

void redirectImports(const Module &Importer, void *(*Replace)(const char *)) {
  ErrnoSaver SavedErrno;
  ImportTable(Importer).redirect(Replace);
}

} // namespace __ot
