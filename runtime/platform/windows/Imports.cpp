#include "platform/windows/Regions.h"

// The function's own name may be that of a jump in the executable.
extern const wchar_t *const ImportedErrno __asm__("__imp__errno");

namespace __ot {

HMODULE cLibrary() {
  HMODULE Found = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                         GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     ImportedErrno, &Found);
  return Found == GetModuleHandleW(nullptr) ? nullptr : Found;
}

static bool overwrite(void **Slot, void *Value) {
  DWORD Before;
  // A linker may put the table among code, which has to go on running.
  bool IsCode = PageRun(reinterpret_cast<uintptr_t>(Slot)).isExecutable();
  if (!VirtualProtect(Slot, sizeof *Slot,
                      IsCode ? PAGE_EXECUTE_READWRITE : PAGE_READWRITE,
                      &Before))
    return false;
  *Slot = Value;
  return VirtualProtect(Slot, sizeof *Slot, Before, &Before);
}

bool redirectImport(HMODULE Importer, const char *Name, void *Replacement) {
  auto *Image = reinterpret_cast<char *>(Importer);
  uint32_t Table = Image ? headersOf(Image).addressOf(pe::Imports) : 0;
  bool Found = false;
  for (auto *From = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR *>(Image + Table);
       Table && From->OriginalFirstThunk; ++From) {
    auto **Slot = reinterpret_cast<void **>(Image + From->FirstThunk);
    for (auto *Each =
             reinterpret_cast<uint64_t *>(Image + From->OriginalFirstThunk);
         *Each; ++Each, ++Slot)
      // A hint comes before the name.
      if (!IMAGE_SNAP_BY_ORDINAL64(*Each) &&
          strcmp(Image + *Each + sizeof(WORD), Name) == 0)
        Found |= overwrite(Slot, Replacement);
  }
  return Found;
}

} // namespace __ot
