// Finds the LLVM programs that Overthrow runs.
#include "support/Files.h"
#include "toolchain/ClangVersion.h"
#include "toolchain/Layout.h"
#include "toolchain/Toolchain.h"

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>

static constexpr const char *SymbolizerVariable = "OVERTHROW_SYMBOLIZER";

static std::string versioned(const std::string &Name,
                             unsigned Major = OT_LLVM_MAJOR) {
  return Name + "-" + std::to_string(Major);
}

/// Links are kept, since ccache and clang both go by the name they were called
/// by.
static std::optional<std::string> findRunnable(const std::string &Name) {
  std::string Path = ot::findProgram(Name);
  return ot::isExecutable(Path) ? std::optional(Path) : std::nullopt;
}

static std::optional<std::string> findOverride(const std::string &Variable) {
  const char *Name = std::getenv(Variable.c_str());
  if (!Name || !*Name)
    return std::nullopt;
  if (std::optional<std::string> Path = findRunnable(Name))
    return Path;
  throw std::runtime_error(Variable + " names '" + Name +
                           "', but there is no such program");
}

[[noreturn]] static void failToFind(const char *Program, const char *Package,
                                    const char *Variable) {
  throw std::runtime_error("cannot find " + versioned(Program) + "; install " +
                           versioned(Package) + ", or say where it is in " +
                           Variable);
}

static std::string listed(const std::set<unsigned> &Majors) {
  std::string Text;
  for (unsigned Each : Majors)
    Text += (Text.empty() ? "" : " or ") + std::to_string(Each);
  return Text;
}

/// A plugin for another major version crashes clang.
static unsigned requirePluginFor(const std::string &Clang,
                                 const std::string &Naming) {
  std::optional<unsigned> Major = ot::queryClangMajor(Clang);
  const std::set<unsigned> &Majors = ot::pluginMajors();
  if (Major && Majors.count(*Major))
    return *Major;
  std::string Wanted =
      listed(Majors.empty() ? std::set<unsigned>{OT_LLVM_MAJOR} : Majors);
  std::string Message = Naming + " names " + Clang;
  if (!Major)
    throw std::runtime_error(Message + ", which is not clang; name a clang " +
                             Wanted + ", or unset it");
  std::string Found = std::to_string(*Major);
  throw std::runtime_error(
      Message + ", which is clang " + Found + ", but the plugin is for LLVM " +
      Wanted + "; name a clang " + Wanted +
      ", or build Overthrow with -DOVERTHROW_LLVM_VERSION=" + Found);
}

namespace {
struct Clang {
  /// Empty if the default one is not installed.
  std::string Path;
  unsigned Major;
};
} // namespace

static std::optional<Clang> Chosen;

static Clang chooseClang() {
  if (std::optional<std::string> Named = findOverride(ot::ClangVariable))
    return {*Named, requirePluginFor(*Named, ot::ClangVariable)};
  // With one plugin there is no choice, which saves asking on every
  // compilation.
  const std::set<unsigned> &Majors = ot::pluginMajors();
  if (std::optional<std::string> Plain =
          Majors.size() > 1 ? findRunnable("clang") : std::nullopt)
    if (std::optional<unsigned> Major = ot::queryClangMajor(*Plain);
        Major && Majors.count(*Major))
      return {*Plain, *Major};
  for (const std::string &Name :
       {std::string(OT_LLVM_TOOLS_DIR "/clang"), versioned("clang")})
    if (std::optional<std::string> Path = findRunnable(Name))
      return {*Path, OT_LLVM_MAJOR};
  for (unsigned Major : Majors)
    if (std::optional<std::string> Path =
            findRunnable(versioned("clang", Major)))
      return {*Path, Major};
  return {"", OT_LLVM_MAJOR};
}

static const Clang &chosenClang() {
  if (!Chosen)
    Chosen = chooseClang();
  return *Chosen;
}

void ot::useClang(const std::string &Path) {
  Chosen = {Path, pluginMajors().size() > 1
                      ? requirePluginFor(Path, "the build")
                      : OT_LLVM_MAJOR};
}

unsigned ot::clangMajor() { return chosenClang().Major; }

std::string ot::clangPath() {
  if (chosenClang().Path.empty())
    failToFind("clang", "clang", ClangVariable);
  return chosenClang().Path;
}

std::string ot::symbolizerPath() {
  if (std::optional<std::string> Path = findOverride(SymbolizerVariable))
    return *Path;
  // The newest reads what any of the compilers writes.
  std::vector<std::string> Names = {OT_LLVM_TOOLS_DIR "/llvm-symbolizer",
                                    versioned("llvm-symbolizer"),
                                    "llvm-symbolizer"};
  for (unsigned Major : pluginMajors())
    if (Major != OT_LLVM_MAJOR)
      Names.insert(Major > OT_LLVM_MAJOR ? Names.begin() : Names.end(),
                   versioned("llvm-symbolizer", Major));
  for (const std::string &Name : Names)
    if (std::optional<std::string> Path = findRunnable(Name))
      return *Path;
  failToFind("llvm-symbolizer", "llvm", SymbolizerVariable);
}

/// That of the clang's version if possible, as raw profiles differ between
/// them.
static std::string llvmProgram(const std::string &Name) {
  if (std::optional<std::string> Path =
          findRunnable(versioned(Name, ot::clangMajor())))
    return *Path;
  return std::filesystem::canonical(ot::symbolizerPath())
      .replace_filename(Name);
}

std::string ot::profileMergerPath() { return llvmProgram("llvm-profdata"); }
std::string ot::objectCopierPath() { return llvmProgram("llvm-objcopy"); }
