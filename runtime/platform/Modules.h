// The executable and its shared libraries. Thread-safe unless noted.
#ifndef OT_PLATFORM_MODULES_H
#define OT_PLATFORM_MODULES_H

#include "platform/Memory.h"
#include "support/FunctionRef.h"

#include <atomic>

namespace __ot {

enum class ModuleRole : uint8_t {
  Executable,
  Loader,
  CLibrary,
  CxxLibrary,
  Other
};

/// Stays valid after it is unloaded.
struct Module {
  const char *Path;
  Range Span;
  /// What the loader added to the addresses in the file.
  uintptr_t Bias;
  /// The index of its unwind tables, or null.
  const uint8_t *UnwindIndex;
  /// Stands for the path in records.
  uint64_t Key;
  /// Of the file's name alone, so that contexts survive a move.
  uint64_t NameHash;
  ModuleRole Role;
  std::atomic<bool> Instrumented;
  std::atomic<bool> Loaded;
  /// Whether the channel has been told of it.
  std::atomic<bool> Announced;
  Module *Next;
};

/// A static program allocates before its C library can describe it.
bool canListModules();
/// Reads the loader's list again if it has changed, and returns whether a
/// module has gone. Takes the loader's lock, so hold none of the runtime's.
bool refreshModules();
/// Among those known at the last refresh; null for any other address.
Module *findModule(uintptr_t Address);
Module *findModuleByKey(uint64_t Key);
void visitModules(FunctionRef<void(Module &)> Visit);
/// Valid after the first refresh.
bool isLoaderAddress(uintptr_t Address);
bool isStaticProgram();
/// Whether the compiler's own libraries, such as that of threads, are part of
/// every module.
#ifdef _WIN32
constexpr bool ModulesIncludeLibraries = true;
#else
constexpr bool ModulesIncludeLibraries = false;
#endif
const char *executablePath();

/// These take the loader's lock. The second is about the calling thread.
void visitWritableData(FunctionRef<void(Range, const Module &)> Visit);
void visitThreadLocalData(FunctionRef<void(Range, const Module &)> Visit);

/// Whether a module has instructions there. Takes the loader's lock.
bool isModuleCode(uintptr_t Address);

/// These read the module's file, which is slow.
void visitFunctions(const Module &Owner,
                    FunctionRef<void(const char *Symbol, Range Code)> Visit);
/// These look in every module but the system's. The range is empty if there is
/// none.
Range findVariable(const char *Name);
void visitSections(const char *Name, FunctionRef<void(Range)> Visit);
/// Returns false if it has no name.
bool findFunctionName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room);
bool findVariableName(const Module &Owner, uintptr_t Offset, char *Name,
                      size_t Room, Range &Span);
/// Takes a symbol or the name of a type, and copies it as it is if the program
/// has no demangler. Needs a RecursionGuard, since the demangler allocates.
void demangle(const char *Mangled, char *Name, size_t Room);

} // namespace __ot

#endif
