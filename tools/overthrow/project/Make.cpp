// Plain Make, and Autotools, which end in it. Both build among the sources.
#include "project/BuildSystem.h"

#include "support/Error.h"
#include "support/Subprocess.h"
#include "support/Text.h"

namespace ot {

/// Make's rules and variables, as it prints them.
static std::string databaseOf(const Words &Command) {
  return runHelper(joined(Command, {"-pqr", ".DEFAULT"})).Output;
}

/// Runs the tests once, since that is what builds them.
static Words buildWith(const BuildFolder &Folder, const Words &Command,
                       const Words &Once = {}) {
  Folder.run("building", joined(joined(Command, Once), {"-j", Folder.Jobs}),
             BuildAdvice);
  std::string Rules = databaseOf(Command);
  for (std::string Target : {"check", "test", "tests"})
    if (contains(Rules, "\n\n" + Target + ":")) {
      Words Tests = joined(Command, {"-k", Target});
      Folder.tryRun(joined(Tests, Once));
      return Tests;
    }
  fail("the project's Makefile has no target check or test. Build it yourself "
       "with overthrow-cc, and give its test "
       "command to overthrow sweep");
}

/// A Makefile may name a compiler for which the build folder has no stand-in.
static Words makeCommand(const BuildFolder &Folder, const Words &Arguments) {
  Words Command = joined({"make", "-C", Folder.Copy}, Arguments);
  std::string Rules = databaseOf(Command);
  for (std::string_view Line : split(Rules, '\n'))
    if (std::vector<std::string_view> Parts = split(Line, ' ');
        Parts.size() > 2 && isOneOf(Parts[0], {"CC", "CXX"}) &&
        endsWith(Parts[1], "=") &&
        !isOneOf(Parts[2], {"cc", "gcc", "clang", "c++", "g++", "clang++"})) {
      size_t Flags = std::min(Line.find(" -"), Line.size());
      Command.push_back(fmt::format("{}={}{}", Parts[0],
                                    Parts[0] == "CC" ? "cc" : "c++",
                                    Line.substr(Flags)));
    }
  return Command;
}

static void configureMake(const BuildFolder &, const Words &) {}

/// At first, the copy may have programs from the user's own build.
static Words buildMake(const BuildFolder &Folder, const Words &Arguments) {
  Words Tests =
      buildWith(Folder, makeCommand(Folder, Arguments),
                exists(Folder.Objects) ? Words() : Words{"--always-make"});
  create_directory(Folder.Objects);
  return Tests;
}

static void configureAutotools(const BuildFolder &Folder,
                               const Words &Arguments) {
  if (!exists(Folder.Copy / "configure"))
    Folder.run("preparing", {"autoreconf", "--install", "--force"},
               "Check that autoconf, automake and libtool are installed, or "
               "run the project's own script that makes ./configure.");
  Folder.run("configuring", joined({"sh", "./configure"}, Arguments),
             "Give configure's options after --, as in: overthrow check . -- "
             "--without-zlib");
  Folder.tryRun({"make", "clean"});
}

static Words buildAutotools(const BuildFolder &Folder, const Words &) {
  return buildWith(Folder, {"make", "-C", Folder.Copy});
}

const BuildSystem Autotools{"autotools",
                            {"configure", "configure.ac", "configure.in"},
                            configureAutotools,
                            buildAutotools};
const BuildSystem Make{
    "make", {"Makefile", "makefile", "GNUmakefile"}, configureMake, buildMake};

} // namespace ot
