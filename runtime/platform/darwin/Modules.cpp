// A module's span is its __TEXT segment alone, since the system's libraries
// have their other segments far apart.
#include "core/ModuleList.h"

#include "core/Storage.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach-o/nlist.h>

namespace __ot {

template <typename Command, typename Visitor>
static void visitCommands(uintptr_t Image, uint32_t Kind, Visitor Visit) {
  const auto *Header = reinterpret_cast<const mach_header_64 *>(Image);
  uintptr_t At = Image + sizeof *Header;
  for (uint32_t I = 0; I < Header->ncmds; ++I) {
    if (reinterpret_cast<const load_command *>(At)->cmd == Kind)
      Visit(*reinterpret_cast<const Command *>(At));
    At += reinterpret_cast<const load_command *>(At)->cmdsize;
  }
}

template <typename Visitor>
static void visitSegments(const Module &Owner, Visitor Visit) {
  visitCommands<segment_command_64>(
      Owner.Span.Begin, LC_SEGMENT_64, [&](const auto &Segment) {
        uintptr_t Begin = Segment.vmaddr + Owner.Bias;
        Visit(Segment, Range{Begin, Begin + Segment.vmsize});
      });
}

static ModuleRole roleOf(const mach_header &Header, const char *Path) {
  return Header.filetype == MH_EXECUTE                ? ModuleRole::Executable
         : strncmp(fileName(Path), "libc++", 6) == 0  ? ModuleRole::CxxLibrary
         : strncmp(Path, "/usr/lib/system/", 16) == 0 ? ModuleRole::CLibrary
                                                      : ModuleRole::Other;
}

const char *executablePath() {
  static char Path[PATH_MAX];
  char RawPath[PATH_MAX];
  if (uint32_t Room = sizeof RawPath;
      !Path[0] && _NSGetExecutablePath(RawPath, &Room) == 0)
    realpath(RawPath, Path);
  return Path;
}

static void addImage(uint32_t Index) {
  const mach_header *Header = _dyld_get_image_header(Index);
  auto Image = reinterpret_cast<uintptr_t>(Header);
  if (!Header || findModule(Image))
    return;
  auto *Added = static_cast<Module *>(allocateForever(sizeof(Module)));
  const char *Path = Header->filetype == MH_EXECUTE
                         ? executablePath()
                         : copyForever(_dyld_get_image_name(Index));
  if (!Added || !Path)
    return;
  Added->Path = Path;
  Added->Role = roleOf(*Header, Path);
  Added->Bias = _dyld_get_image_vmaddr_slide(Index);
  Added->Span.Begin = Image;
  visitSegments(*Added, [&](const auto &, Range Span) {
    if (Span.Begin == Image)
      Added->Span = Span;
  });
  listModule(*Added);
}

bool canListModules() { return true; }

bool refreshModules() {
  Lock Guard(ModulesMutex);
  bool SomeWent = false;
  visitModules([&](Module &Known) {
    Dl_info Found;
    if (!dladdr(reinterpret_cast<void *>(Known.Span.Begin), &Found) ||
        reinterpret_cast<uintptr_t>(Found.dli_fbase) != Known.Span.Begin) {
      Known.Loaded = false;
      SomeWent = true;
    }
  });
  for (uint32_t Index = 0; Index < _dyld_image_count(); ++Index)
    addImage(Index);
  return SomeWent;
}

bool isLoaderAddress(uintptr_t) { return false; }
bool isStaticProgram() { return false; }
bool isModuleCode(uintptr_t Address) { return findModule(Address); }

void visitWritableData(FunctionRef<void(Range, const Module &)> Visit) {
  visitModules([&](Module &Owner) {
    visitSegments(Owner, [&](const auto &Segment, Range Span) {
      if (Segment.initprot & VM_PROT_WRITE)
        Visit(Span, Owner);
    });
  });
}

// It lies on the heap.
void visitThreadLocalData(FunctionRef<void(Range, const Module &)>) {}

void visitSections(const char *Name, FunctionRef<void(Range)> Visit) {
  visitModules([&](Module &Owner) {
    visitSegments(Owner, [&](const auto &Segment, Range) {
      const auto *Each = reinterpret_cast<const section_64 *>(&Segment + 1);
      for (uint32_t Left = Segment.nsects; Left; --Left, ++Each)
        if (strncmp(Each->sectname, Name, sizeof Each->sectname) == 0)
          Visit(
              {Each->addr + Owner.Bias, Each->addr + Owner.Bias + Each->size});
    });
  });
}

/// Symbols have no sizes, so each reaches to the next.
static void visitSymbols(const Module &Owner, bool Code,
                         FunctionRef<void(const char *, Range)> Visit) {
  uintptr_t File = 0;
  visitSegments(Owner, [&](const auto &Segment, Range Span) {
    if (strcmp(Segment.segname, SEG_LINKEDIT) == 0)
      File = Span.Begin - Segment.fileoff;
  });
  struct Symbol {
    uintptr_t Start;
    const char *Name;
  };
  ScopedArray<Symbol> All;
  visitCommands<symtab_command>(
      Owner.Span.Begin, LC_SYMTAB, [&](const auto &Table) {
        const auto *Each =
            reinterpret_cast<const nlist_64 *>(File + Table.symoff);
        const auto *Names = reinterpret_cast<const char *>(File + Table.stroff);
        for (uint32_t Left = File ? Table.nsyms : 0; Left; --Left, ++Each)
          if ((Each->n_type & (N_STAB | N_TYPE)) == N_SECT &&
              Names[Each->n_un.n_strx] == '_' &&
              !All.push(
                  {Each->n_value + Owner.Bias, Names + Each->n_un.n_strx + 1}))
            return;
      });
  std::sort(All.begin(), All.end(),
            [](auto A, auto B) { return A.Start < B.Start; });
  for (const auto *Each = All.begin(); Each != All.end(); ++Each)
    if (Owner.Span.contains(Each->Start) == Code)
      Visit(Each->Name, {Each->Start, Each + 1 != All.end() ? Each[1].Start
                                                            : Each->Start + 8});
}

void visitFunctions(const Module &Owner,
                    FunctionRef<void(const char *, Range)> Visit) {
  visitSymbols(Owner, /*Code=*/true, Visit);
}

Range findVariable(const char *Name) {
  Range Found;
  visitModules([&](Module &Owner) {
    if (Owner.Instrumented)
      visitSymbols(Owner, /*Code=*/false, [&](const char *Symbol, Range Span) {
        if (strcmp(Symbol, Name) == 0)
          Found = Span;
      });
  });
  return Found;
}

bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room) {
  Dl_info Found;
  if (!dladdr(reinterpret_cast<void *>(Owner.Bias + Offset), &Found) ||
      !Found.dli_sname)
    return false;
  demangleSymbol(Found.dli_sname, Name, Room);
  return true;
}

bool findVariableName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room, Range &Span) {
  Span = {};
  visitSymbols(Owner, /*Code=*/false, [&](const char *Symbol, Range Each) {
    if (Each.contains(Owner.Bias + Offset)) {
      demangleSymbol(Symbol, Name, Room);
      Span = Each;
    }
  });
  return Span.End;
}

void demangle(const char *Mangled, char *Name, size_t Room) {
  auto *Demangle =
      reinterpret_cast<char *(*)(const char *, char *, size_t *, int *)>(
          dlsym(RTLD_DEFAULT, "__cxa_demangle"));
  char *Text =
      Demangle ? Demangle(Mangled, nullptr, nullptr, nullptr) : nullptr;
  snprintf(Name, Room, "%s", Text ? Text : Mangled);
  free(Text);
}

} // namespace __ot
