// A module's offsets count from the start of its image.
#include "core/ModuleList.h"

#include "core/Storage.h"
#include "overthrow/hash.h"
#include "overthrow/internal/origins.h"
#include "overthrow/records.h"
#include "platform/Probing.h"
#include "platform/Process.h"
#include "platform/windows/Win32.h"
#include "stack/Contexts.h"
#include "support/Errno.h"

#include <winternl.h>

namespace __ot {

/// Under Wine it is the path on the system beneath, unless the tool is a
/// Windows program too.
static const char *copyPath(const wchar_t *Path) {
  auto *Translate = exported<char *(const wchar_t *)>(
      GetModuleHandleW(L"kernel32.dll"), "wine_get_unix_file_name");
  if (const char *Channel = channelPath(); Channel && *Channel != '/')
    Translate = nullptr;
  if (char *Beneath = Translate ? Translate(Path) : nullptr) {
    const char *Copy = copyForever(Beneath);
    HeapFree(GetProcessHeap(), 0, Beneath);
    return Copy;
  }
  char Text[4096] = "";
  WideCharToMultiByte(CP_UTF8, 0, Path, -1, Text, sizeof Text, nullptr,
                      nullptr);
  std::replace(Text, Text + strlen(Text), '\\', '/');
  return copyForever(Text);
}

static ModuleRole roleOf(void *Image, const char *Path) {
  char Name[64] = "";
  strncat(Name, fileName(Path), sizeof Name - 1);
  _strlwr(Name);
  return Image == GetModuleHandleW(nullptr) ? ModuleRole::Executable
         : origin::is(origin::CLibrary, origin::Module, Name)
             ? ModuleRole::CLibrary
         : origin::is(origin::CxxLibrary, origin::Module, Name)
             ? ModuleRole::CxxLibrary
             : ModuleRole::Other;
}

static void addModule(const LDR_DATA_TABLE_ENTRY &Entry) {
  auto Image = reinterpret_cast<uintptr_t>(Entry.DllBase);
  auto *Added = static_cast<Module *>(allocateForever(sizeof(Module)));
  if (!Added || !(Added->Path = copyPath(Entry.FullDllName.Buffer)))
    return;
  Added->Role = roleOf(Entry.DllBase, Added->Path);
  Added->Bias = Image;
  Added->Span = {Image, Image + headersOf(Entry.DllBase).imageSize()};
  Added->UnwindIndex = static_cast<const uint8_t *>(Entry.DllBase);
  // Each worker's Wine has a folder of its own, which the other path shows.
  listModule(*Added,
             hashBytes(reinterpret_cast<char *>(Entry.FullDllName.Buffer),
                       Entry.FullDllName.Length));
}

template <typename Visitor> static void visitLoaded(Visitor Visit) {
  LIST_ENTRY *Head =
      &NtCurrentTeb()->ProcessEnvironmentBlock->Ldr->InMemoryOrderModuleList;
  for (LIST_ENTRY *Each = Head->Flink; Each != Head; Each = Each->Flink)
    Visit(*CONTAINING_RECORD(Each, LDR_DATA_TABLE_ENTRY, InMemoryOrderLinks));
}

bool canListModules() { return true; }

bool refreshModules() {
  ErrnoSaver SavedErrno;
  ULONG_PTR Cookie = 0;
  fromNtdll<LONG(ULONG, ULONG *, ULONG_PTR *)>("LdrLockLoaderLock")(0, nullptr,
                                                                    &Cookie);
  bool SomeWent = false;
  {
    Lock Guard(ModulesMutex);
    visitModules([&](Module &Known) {
      bool IsThere = false;
      visitLoaded([&](const LDR_DATA_TABLE_ENTRY &Each) {
        IsThere |= Each.DllBase == Known.UnwindIndex;
      });
      Known.Loaded = IsThere;
      SomeWent |= !IsThere;
    });
    visitLoaded([](const LDR_DATA_TABLE_ENTRY &Each) {
      if (!findModule(reinterpret_cast<uintptr_t>(Each.DllBase)))
        addModule(Each);
    });
  }
  fromNtdll<LONG(ULONG, ULONG_PTR)>("LdrUnlockLoaderLock")(0, Cookie);
  return SomeWent;
}

const char *executablePath() {
  const Module *Own = findModule(reinterpret_cast<uintptr_t>(&executablePath));
  return Own ? Own->Path : "";
}

bool isLoaderAddress(uintptr_t) { return false; }
bool isStaticProgram() { return false; }
bool isModuleCode(uintptr_t Address) {
  return findModule(Address) && mayBeCode(Address);
}

template <typename Visitor> static void visitAllSections(Visitor Visit) {
  noticeModuleChanges();
  visitModules([&](Module &Owner) {
    pe::File Headers = headersOf(Owner.UnwindIndex);
    for (unsigned I = 0; I < Headers.sectionCount(); ++I) {
      pe::Section Each = Headers.section(I);
      uintptr_t Begin = Owner.Bias + Each.Address;
      Visit(Each, Range{Begin, Begin + Each.Size}, Owner);
    }
  });
}

void visitWritableData(FunctionRef<void(Range, const Module &)> Visit) {
  visitAllSections(
      [&](const pe::Section &Each, Range Span, const Module &Owner) {
        if (Each.isWritable())
          Visit(Span, Owner);
      });
}

// It lies in the system's heap.
void visitThreadLocalData(FunctionRef<void(Range, const Module &)>) {}

void visitSections(const char *Name, FunctionRef<void(Range)> Visit) {
  visitAllSections([&](const pe::Section &Each, Range Span, const Module &) {
    if (Each.isNamed(Name))
      Visit(Span);
  });
}

} // namespace __ot
