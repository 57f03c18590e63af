// Finds the LLVM programs that Overthrow runs.
#include "toolchain/ClangVersion.h"
#include "toolchain/Toolchain.h"

#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <sys/stat.h>
#include <unistd.h>

static constexpr const char *SymbolizerVariable = "OVERTHROW_SYMBOLIZER";

static std::string versioned(const std::string &Name) {
  return Name + "-" + std::to_string(OT_LLVM_MAJOR);
}

static bool isExecutable(const std::string &Path) {
  struct stat Status = {};
  return stat(Path.c_str(), &Status) == 0 && S_ISREG(Status.st_mode) &&
         access(Path.c_str(), X_OK) == 0;
}

/// Looks `Name` up as a shell does. Links are kept, since ccache and clang
/// both go by the name they were called by.
static std::optional<std::string> findProgram(const std::string &Name) {
  if (Name.find('/') != std::string::npos)
    return isExecutable(Name) ? std::optional(Name) : std::nullopt;
  const char *SearchPath = std::getenv("PATH");
  std::istringstream Folders(SearchPath ? SearchPath : "/usr/bin:/bin");
  for (std::string Folder; std::getline(Folders, Folder, ':');) {
    std::string Path = (Folder.empty() ? "." : Folder) + "/" + Name;
    if (isExecutable(Path))
      return Path;
  }
  return std::nullopt;
}

static std::optional<std::string> findOverride(const std::string &Variable) {
  const char *Name = std::getenv(Variable.c_str());
  if (!Name || !*Name)
    return std::nullopt;
  if (std::optional<std::string> Path = findProgram(Name))
    return Path;
  throw std::runtime_error(Variable + " names '" + Name +
                           "', but there is no such program");
}

static std::string findDefault(std::initializer_list<std::string> Names,
                               const std::string &Package,
                               const std::string &Variable) {
  for (const std::string &Name : Names)
    if (std::optional<std::string> Path = findProgram(Name))
      return *Path;
  throw std::runtime_error("cannot find " + *Names.begin() + "; install " +
                           Package + ", or say where it is in " + Variable);
}

/// A plugin for another major version crashes clang.
static void requireMatchingClang(const std::string &Clang) {
  std::optional<unsigned> Major = ot::queryClangMajor(Clang);
  if (Major == unsigned{OT_LLVM_MAJOR})
    return;
  std::string Wanted = std::to_string(OT_LLVM_MAJOR);
  std::string Message = std::string(ot::ClangVariable) + " names " + Clang;
  if (!Major)
    throw std::runtime_error(Message + ", which is not clang; name a clang " +
                             Wanted + ", or unset it");
  std::string Found = std::to_string(*Major);
  throw std::runtime_error(
      Message + ", which is clang " + Found + ", but the plugin is for LLVM " +
      Wanted + "; name a clang " + Wanted +
      ", or build Overthrow with -DOVERTHROW_LLVM_VERSION=" + Found);
}

std::string ot::clangPath() {
  if (std::optional<std::string> Clang = findOverride(ClangVariable)) {
    requireMatchingClang(*Clang);
    return *Clang;
  }
  // Both names imply the version, which saves asking on every compilation.
  return findDefault({OT_LLVM_TOOLS_DIR "/clang", versioned("clang")},
                     versioned("clang"), ClangVariable);
}

std::string ot::symbolizerPath() {
  if (std::optional<std::string> Path = findOverride(SymbolizerVariable))
    return *Path;
  return findDefault({OT_LLVM_TOOLS_DIR "/llvm-symbolizer",
                      versioned("llvm-symbolizer"), "llvm-symbolizer"},
                     versioned("llvm"), SymbolizerVariable);
}
