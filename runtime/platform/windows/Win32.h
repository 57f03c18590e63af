// The system's interface, and what the runtime's other Windows files share.
#ifndef OT_PLATFORM_WINDOWS_WIN32_H
#define OT_PLATFORM_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "overthrow/internal/pe.h"

namespace __ot {

/// Null if the module has no such function.
template <typename Function>
Function *exported(HMODULE Home, const char *Name) {
  return reinterpret_cast<Function *>(
      reinterpret_cast<void (*)()>(GetProcAddress(Home, Name)));
}

/// Linking with ntdll would take the C library's functions from there.
template <typename Function> Function *fromNtdll(const char *Name) {
  return exported<Function>(GetModuleHandleW(L"ntdll.dll"), Name);
}

/// msvcrt.dll or ucrtbase.dll, whichever the executable uses. Null if it has
/// the library linked in.
HMODULE cLibrary();

inline pe::File headersOf(const void *Image) {
  return pe::File({static_cast<const char *>(Image), 4096});
}

/// The row of the unwind tables that covers the instruction, or null.
const pe::Function *findFunctionRow(const uint8_t *Image,
                                    uintptr_t Instruction);

/// Sends a module's calls of an imported function elsewhere. Returns false if
/// it imports none of that name.
bool redirectImport(HMODULE Importer, const char *Name, void *Replacement);

/// Takes a path of Windows or, under Wine, one of the system beneath.
HANDLE openFile(const char *Path, DWORD Access, DWORD Creation = OPEN_EXISTING);

} // namespace __ot

#endif
