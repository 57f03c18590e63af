#include "toolchain/Programs.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "toolchain/Layout.h"

#include <charconv>
#include <filesystem>
#include <fmt/ranges.h>

using namespace ot;

static constexpr const char *SymbolizerVariable = "OVERTHROW_SYMBOLIZER";

static std::string versioned(const std::string &Name,
                             unsigned Major = OT_LLVM_MAJOR) {
  return Name + "-" + std::to_string(Major);
}

/// Does not resolve symbolic links: ccache and clang both behave according to
/// the name that they are started under.
static std::optional<std::string> findRunnable(const std::string &Name) {
  std::string Path = findProgram(Name);
  return isExecutable(Path) ? std::optional(Path) : std::nullopt;
}

/// In a conda environment, LLVM's programs lie beside Overthrow's.
static std::string besideOwn(const std::string &Name) {
  return std::filesystem::path(ownExecutable())
      .replace_filename(Name)
      .generic_string();
}

static std::optional<std::string> findOverride(const std::string &Variable) {
  const char *Name = std::getenv(Variable.c_str());
  if (!Name || !*Name)
    return std::nullopt;
  if (std::optional<std::string> Path = findRunnable(Name))
    return Path;
  fail("{} names '{}', but there is no such program", Variable, Name);
}

[[noreturn]] static void failToFind(const char *Program, const char *Package,
                                    const char *Variable) {
#ifdef _WIN32
  fail("cannot find {}.exe; install {}, or say where it is in {}", Program,
       Package, Variable);
#else
  fail("cannot find {}; install {}, or say where it is in {}",
       versioned(Program), versioned(Package), Variable);
#endif
}

std::optional<unsigned> ot::parseClangMajor(std::string_view Banner) {
  constexpr std::string_view Marker = "clang version ";
  size_t Start = Banner.find(Marker);
  if (Start == std::string_view::npos)
    return std::nullopt;
  Banner.remove_prefix(Start + Marker.size());
  unsigned Major = 0;
  if (std::from_chars(Banner.begin(), Banner.end(), Major).ec != std::errc())
    return std::nullopt;
  return Major;
}

static std::optional<unsigned> queryClangMajor(const std::string &Program) {
  Pipe Out;
  // Standard input may hold the source that is about to be compiled.
  Helper Query{{Program, "--version"},
               {NoStream, Out.Writer.get(), StandardError}};
  // The program may itself be a wrapper, which would ask again without end.
  Query.Variables.unset(ClangVariable);
  ProcessId Child = startHelper(Query);
  Out.Writer.reset();
  // A program that prints for ever must not hang a build.
  constexpr size_t MaxBannerSize = 4096;
  std::string Banner = readUpTo(Out.Reader.get(), MaxBannerSize).value_or("");
  Out.Reader.reset();
  awaitChild(Child);
  return parseClangMajor(Banner);
}

/// Returns the major version of `Clang`. A plugin for another version would
/// crash it, so this fails if none matches. `Origin` is who named that clang.
static unsigned requirePluginFor(const std::string &Clang, const char *Origin) {
  std::optional<unsigned> Major = queryClangMajor(Clang);
  std::set<unsigned> Majors = pluginMajors();
  if (Major && Majors.count(*Major))
    return *Major;
  if (Majors.empty())
    Majors = {OT_LLVM_MAJOR};
  std::string Supported = fmt::format("{}", fmt::join(Majors, " or "));
  if (!Major)
    fail("{} names {}, which is not clang; name a clang {}, or unset it",
         Origin, Clang, Supported);
  fail("{0} names {1}, which is clang {2}, but the plugin is for LLVM {3}; "
       "name a clang {3}, or build Overthrow with -DOVERTHROW_LLVM_VERSION={2}",
       Origin, Clang, *Major, Supported);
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
  if (std::optional<std::string> Named = findOverride(ClangVariable))
    return {*Named, requirePluginFor(*Named, ClangVariable)};
  // With only one plugin, skip `clang --version`, which slows every
  // compilation.
  const std::set<unsigned> &Majors = pluginMajors();
  if (std::optional<std::string> Plain =
          Majors.size() > 1 ? findRunnable("clang") : std::nullopt)
    if (std::optional<unsigned> Major = queryClangMajor(*Plain);
        Major && Majors.count(*Major))
      return {*Plain, *Major};
  for (const std::string &Name :
       {std::string(OT_LLVM_TOOLS_DIR "/clang"), besideOwn(versioned("clang")),
        versioned("clang")})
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

std::string ot::pluginPath() { return pluginPathFor(chosenClang().Major); }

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
                                    besideOwn(versioned("llvm-symbolizer")),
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

/// Prefers the chosen clang's version, as the format of raw profiles varies.
static std::string llvmProgram(const std::string &Name) {
  if (std::optional<std::string> Path =
          findRunnable(versioned(Name, chosenClang().Major)))
    return *Path;
  return std::filesystem::canonical(symbolizerPath())
      .replace_filename(Name)
      .generic_string();
}

std::string ot::profileMergerPath() { return llvmProgram("llvm-profdata"); }
std::string ot::objcopyPath() { return llvmProgram("llvm-objcopy"); }
