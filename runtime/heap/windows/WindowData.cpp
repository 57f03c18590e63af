// The system keeps what a program attaches to a window outside the process, so
// the leak scan is given a copy.
#include "core/Storage.h"
#include "platform/windows/Regions.h"

namespace __ot {

/// The scan reads it as it does any other memory.
static Array<LONG_PTR> Attached;
static bool Fits;

// Linking with it would load it into every program.
#define OT_USER(Function)                                                      \
  exported<decltype(Function)>(GetModuleHandleW(L"user32.dll"), #Function)

static BOOL CALLBACK copyFrom(HWND Window, LPARAM) {
  auto *Read = OT_USER(GetWindowLongPtrW);
  Fits &= Attached.push(Read(Window, GWLP_USERDATA));
  size_t Extra = OT_USER(GetClassLongPtrW)(Window, GCL_CBWNDEXTRA);
  for (size_t At = 0; At + sizeof(LONG_PTR) <= Extra; At += sizeof(LONG_PTR))
    Fits &= Attached.push(Read(Window, At));
  OT_USER(EnumPropsW)(Window, [](HWND, LPCWSTR, HANDLE Value) -> BOOL {
    return Fits &= Attached.push(reinterpret_cast<LONG_PTR>(Value));
  });
  return TRUE;
}

bool copyWindowData() {
  for (LONG_PTR &Old : Attached)
    Old = 0;
  Attached.clear();
  Fits = true;
  if (!GetModuleHandleW(L"user32.dll"))
    return true;
  auto *FindNext = OT_USER(FindWindowExW);
  // Windows that only take messages have a parent of their own.
  for (HWND Parent : {HWND{}, HWND_MESSAGE})
    for (HWND Each{}; (Each = FindNext(Parent, Each, nullptr, nullptr));)
      if (DWORD Owner = 0; OT_USER(GetWindowThreadProcessId)(Each, &Owner) &&
                           Owner == GetCurrentProcessId()) {
        copyFrom(Each, 0);
        OT_USER(EnumChildWindows)(Each, copyFrom, 0);
      }
  return Fits;
}

} // namespace __ot
