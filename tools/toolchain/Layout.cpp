#include "toolchain/Layout.h"

#include "support/Error.h"
#include "support/System.h"
#include "support/Text.h"

#include <filesystem>

namespace fs = std::filesystem;

/// The folder that holds bin/, include/ and lib/.
static fs::path treeRoot() {
  return fs::path(ot::ownExecutable()).parent_path().parent_path();
}

static std::string existingPath(
    const std::string &What, const std::string &Relative,
    const std::string &Advice = "build Overthrow completely, and keep its bin, "
                                "include and lib folders side by side") {
  std::string Path = (treeRoot() / Relative).generic_string();
  if (std::error_code Ignored; !fs::exists(Path, Ignored))
    ot::fail("cannot find {} at {}; {}", What, Path, Advice);
  return Path;
}

static std::string pluginFor(unsigned Major) {
  return "lib/overthrow/overthrow-llvm" + std::to_string(Major) + ".so";
}

static std::set<unsigned> findPluginMajors() {
  std::set<unsigned> Majors;
  std::error_code Ignored;
  for (const auto &Entry :
       fs::directory_iterator(treeRoot() / "lib/overthrow", Ignored)) {
    std::string Name = Entry.path().filename().string();
    size_t Digits = std::min(Name.find_first_of("0123456789"), Name.size());
    unsigned Major = std::strtoul(Name.c_str() + Digits, nullptr, 10);
    if (fs::path(pluginFor(Major)).filename() == Name)
      Majors.insert(Major);
  }
  return Majors;
}

const std::set<unsigned> &ot::pluginMajors() {
  static const std::set<unsigned> Majors = findPluginMajors();
  return Majors;
}

std::string ot::pluginPathFor(unsigned Major) {
  return existingPath("the plugin", pluginFor(Major));
}

static std::string howToBuild(const std::string &Target) {
  if (ot::contains(Target, "windows"))
    return "install MinGW-w64 and build Overthrow again: see "
           "docs/guides/windows.md";
  if (!ot::contains(Target, "linux"))
    return "docs/reference/platforms.md says how to build it";
  return fmt::format("build it in Overthrow's source folder (see "
                     "docs/reference/platforms.md):\n"
                     "  cmake -S . -B build-{0} -DOVERTHROW_RUNTIME_ONLY=ON "
                     "-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER={0}-g++\n"
                     "  cmake --build build-{0}\n"
                     "  cmake --install build-{0} --prefix {1}",
                     Target, treeRoot().string());
}

static std::string archivePath(const std::string &What, const char *File,
                               const std::string &Target) {
  std::string Relative =
      (fs::path("lib/overthrow") / Target / File).generic_string();
  if (Target.empty())
    return existingPath(What, Relative);
  return existingPath(What + " for " + Target, Relative, howToBuild(Target));
}

std::string ot::runtimePathFor(const std::string &Target) {
  return archivePath("the runtime", "liboverthrow.a", Target);
}

std::string ot::shimPathFor(const std::string &Target) {
  return archivePath("the shim for shared libraries", "liboverthrow_shim.a",
                     Target);
}

std::string ot::exportListPath() {
  return existingPath("the list of exports", "lib/overthrow/exports.list");
}

std::string ot::cmakeToolchainPath() {
  return existingPath("the CMake toolchain file",
                      "lib/overthrow/toolchain.cmake");
}

std::string ot::cmakePackagePath() {
  return existingPath("the CMake package", "lib/cmake/Overthrow");
}

std::string ot::litHelperPath() {
  return existingPath("the helper for lit", "lib/overthrow/lit");
}

std::string ot::ccacheMarksPath() {
  return existingPath("the marks for ccache", "lib/overthrow/ccache-marks.inc");
}

std::string ot::includePath() {
  return existingPath("the headers", "lib/overthrow/include");
}
