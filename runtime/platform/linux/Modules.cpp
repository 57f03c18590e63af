#include "core/ModuleList.h"

#include "core/Storage.h"
#include "platform/linux/Emulation.h"
#include "support/Errno.h"

#include <algorithm>
#include <climits>
#include <link.h>
#include <unistd.h>

namespace __ot {

static Range LoaderSpan;
static bool HasSharedLibc;

using ModuleVisitor = FunctionRef<bool(const dl_phdr_info &)>;

/// Goes on while the visitor returns true.
static void visitLoaded(ModuleVisitor Visit) {
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Erased) -> int {
        return !(*static_cast<ModuleVisitor *>(Erased))(*Info);
      },
      &Visit);
}

static Range segmentSpan(const dl_phdr_info &Info, const ElfW(Phdr) & Header) {
  uintptr_t Begin = Info.dlpi_addr + Header.p_vaddr;
  return {Begin, Begin + Header.p_memsz};
}

static Range loadedSpan(const dl_phdr_info &Info) {
  Range All{UINTPTR_MAX, 0};
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (Info.dlpi_phdr[I].p_type == PT_LOAD) {
      Range Part = segmentSpan(Info, Info.dlpi_phdr[I]);
      All = {std::min(All.Begin, Part.Begin), std::max(All.End, Part.End)};
    }
  return All;
}

static ModuleRole roleOf(const char *Name) {
  auto StartsWith = [&](const char *Prefix) {
    return strncmp(Name, Prefix, strlen(Prefix)) == 0;
  };
  if (StartsWith("ld-linux") || StartsWith("ld64.so"))
    return ModuleRole::Loader;
  if (StartsWith("libc.so") || StartsWith("ld-musl"))
    return ModuleRole::CLibrary;
  if (StartsWith("libstdc++.so") || StartsWith("libc++.so") ||
      StartsWith("libc++abi.so") || StartsWith("libgcc_s.so"))
    return ModuleRole::CxxLibrary;
  return ModuleRole::Other;
}

const char *executablePath() {
  static char Path[PATH_MAX];
  if (!Path[0] && readlink("/proc/self/exe", Path, sizeof Path - 1) < 0)
    strncpy(Path, program_invocation_name, sizeof Path - 1);
  return Path;
}

/// The loader keeps a path as it was given, and the tool has another folder.
static const char *copyAbsolutePath(const char *Path) {
  char Joined[PATH_MAX];
  if (findHostPath(Path, Joined))
    return copyForever(Joined);
  if (Path[0] == '/' || !strchr(Path, '/') || !getcwd(Joined, sizeof Joined) ||
      strlen(Joined) + strlen(Path) + 2 > sizeof Joined)
    return copyForever(Path);
  size_t Length = strlen(Joined);
  Joined[Length] = '/';
  memcpy(Joined + Length + 1, Path, strlen(Path) + 1);
  return copyForever(Joined);
}

static void addModule(const dl_phdr_info &Info, bool IsExecutable) {
  auto *Added = static_cast<Module *>(allocateForever(sizeof(Module)));
  const char *Path =
      IsExecutable ? executablePath() : copyAbsolutePath(Info.dlpi_name);
  if (!Added || !Path)
    return;
  const char *Name = fileName(Path);
  Added->Path = Path;
  Added->Span = loadedSpan(Info);
  Added->Bias = Info.dlpi_addr;
  Added->Role = IsExecutable ? ModuleRole::Executable : roleOf(Name);
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (Info.dlpi_phdr[I].p_type == PT_GNU_EH_FRAME)
      Added->UnwindIndex = reinterpret_cast<const uint8_t *>(
          segmentSpan(Info, Info.dlpi_phdr[I]).Begin);
  if (Added->Role == ModuleRole::Loader)
    LoaderSpan = Added->Span;
  // musl is its own loader.
  HasSharedLibc |= Added->Role == ModuleRole::CLibrary;
  listModule(*Added);
}

static bool describes(const dl_phdr_info &Info, const Module &Known) {
  Range Span = loadedSpan(Info);
  return Known.Span.Begin == Span.Begin && Known.Span.End == Span.End &&
         (Known.Role == ModuleRole::Executable ||
          strcmp(fileName(Known.Path), fileName(Info.dlpi_name)) == 0);
}

static bool isStillLoaded(const Module &Known) {
  bool Found = false;
  visitLoaded([&](const dl_phdr_info &Info) {
    Found = describes(Info, Known);
    return !Found;
  });
  return Found;
}

bool canListModules() {
  bool Described = false;
  visitLoaded([&](const dl_phdr_info &First) {
    Described = First.dlpi_phdr && First.dlpi_phnum;
    return false;
  });
  return Described;
}

bool refreshModules() {
  static unsigned long long Loads, Unloads;
  ErrnoSaver SavedErrno;
  bool SomeWent = false;
  // All of it happens in the first callback, under the loader's recursive lock.
  visitLoaded([&](const dl_phdr_info &First) {
    Lock Guard(ModulesMutex);
    if (Newest && First.dlpi_adds == Loads && First.dlpi_subs == Unloads)
      return false;
    SomeWent = First.dlpi_subs != Unloads;
    Loads = First.dlpi_adds;
    Unloads = First.dlpi_subs;
    for (Module *Known = Newest; SomeWent && Known; Known = Known->Next)
      Known->Loaded = Known->Loaded && isStillLoaded(*Known);
    visitLoaded([](const dl_phdr_info &Info) {
      if (!findModule(loadedSpan(Info).Begin))
        addModule(Info, /*IsExecutable=*/!Newest);
      return true;
    });
    return false;
  });
  return SomeWent;
}

bool isLoaderAddress(uintptr_t Address) { return LoaderSpan.contains(Address); }

bool isStaticProgram() { return !LoaderSpan.End && !HasSharedLibc; }

template <typename Visitor> static void visitSegments(Visitor Visit) {
  visitLoaded([&](const dl_phdr_info &Info) {
    if (const Module *Owner = findModule(loadedSpan(Info).Begin))
      for (int I = 0; I < Info.dlpi_phnum; ++I)
        Visit(Info, Info.dlpi_phdr[I], *Owner);
    return true;
  });
}

bool isModuleCode(uintptr_t Address) {
  bool Found = false;
  visitSegments([&](const auto &Info, const auto &Header, const Module &) {
    Found |= Header.p_type == PT_LOAD && (Header.p_flags & PF_X) &&
             segmentSpan(Info, Header).contains(Address);
  });
  return Found;
}

void visitWritableData(FunctionRef<void(Range, const Module &)> Visit) {
  visitSegments([&](const auto &Info, const auto &Header, const Module &Owner) {
    if (Header.p_type == PT_LOAD && (Header.p_flags & PF_W))
      Visit(segmentSpan(Info, Header), Owner);
  });
}

void visitThreadLocalData(FunctionRef<void(Range, const Module &)> Visit) {
  visitSegments([&](const auto &Info, const auto &Header, const Module &Owner) {
    auto Begin = reinterpret_cast<uintptr_t>(Info.dlpi_tls_data);
    if (Header.p_type == PT_TLS && Begin)
      Visit({Begin, Begin + Header.p_memsz}, Owner);
  });
}

} // namespace __ot
