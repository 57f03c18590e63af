#include "project/BuildSystem.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace ot {

/// Meson names sources by their way from here, which has to hold for the
/// originals too.
static std::filesystem::path objectsOf(const BuildFolder &Folder) {
  return Folder.Copy / ".overthrow-build";
}

static nlohmann::json introspect(const BuildFolder &Folder, const char *File) {
  return nlohmann::json::parse(
      readFile(objectsOf(Folder) / "meson-info" / File).value_or("[]"));
}

static void configureMeson(const BuildFolder &Folder, const Words &Arguments) {
  const char *Advice =
      "Give Meson's options after --, as in: overthrow check . -- -Dname=value";
  Words Command{"meson", "setup", objectsOf(Folder)};
  // Meson refuses to be told twice.
  if (!contains(shellCommand(Arguments), "buildtype"))
    Command.emplace_back("--buildtype=debug");
  Folder.run("configuring", joined(Command, Arguments), Advice);
  if (!introspect(Folder, "intro-tests.json").empty())
    return;
  Words More;
  for (const auto &Option : introspect(Folder, "intro-buildoptions.json"))
    if (std::string Name = Option.value("name", "");
        Option.value("section", "") == "user" && enablesTests(Name))
      More.push_back(
          "-D" + Name +
          (Option.value("type", "") == "boolean" ? "=true" : "=enabled"));
  if (!More.empty())
    Folder.run(
        "configuring",
        joined(joined(joined(Command, {"--reconfigure"}), More), Arguments),
        Advice);
}

static Words buildMeson(const BuildFolder &Folder, const Words &) {
  Words Command{"ninja", "-C", objectsOf(Folder), "-j", Folder.Jobs};
  Folder.run("building", Command, BuildAdvice);
  if (introspect(Folder, "intro-tests.json").empty())
    fail("the project has no tests that Meson knows of. If an option has them "
         "built, give it after --, as in: "
         "overthrow check . -- -Dname=true");
  // Before version 0.63 there is no such target, and all tests are built by
  // now.
  if (contains(readFile(objectsOf(Folder) / "build.ninja").value_or(""),
               "meson-test-prereq"))
    Folder.run("building", joined(Command, {"meson-test-prereq"}), BuildAdvice);
  return {"meson",           "test", "-C", objectsOf(Folder), "--no-rebuild",
          "--num-processes", "1"};
}

const BuildSystem Meson{"meson", {"meson.build"}, configureMeson, buildMeson};

} // namespace ot
