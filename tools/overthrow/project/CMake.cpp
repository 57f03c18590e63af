#include "project/BuildSystem.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"

namespace ot {

static std::string listTests(const BuildFolder &Folder) {
  return runHelper({"ctest", "--test-dir", Folder.Objects, "-N", "-V"}).Output;
}

static bool hasTests(const BuildFolder &Folder) {
  std::string List = listTests(Folder);
  return contains(List, "Total Tests:") && !contains(List, "Total Tests: 0");
}

static void configureCMake(const BuildFolder &Folder, const Words &Arguments) {
  const char *Advice =
      "Give CMake's options after --, as in: overthrow check . -- -DNAME=VALUE";
  Words Command{"cmake",
                "-S",
                Folder.Copy,
                "-B",
                Folder.Objects,
                "-DCMAKE_BUILD_TYPE=Debug",
                "-DBUILD_TESTING=ON"};
  Folder.run("configuring", joined(Command, Arguments), Advice);
  if (hasTests(Folder))
    return;
  std::string Cache = readFile(Folder.Objects / "CMakeCache.txt").value_or("");
  size_t Usual = Command.size();
  for (std::string_view Line : split(Cache, '\n'))
    if (std::string Name(Line.substr(0, Line.find(':')));
        contains(Line, ":BOOL=") && Name != "BUILD_TESTING" &&
        enablesTests(Name))
      Command.push_back("-D" + Name + "=ON");
  if (Command.size() > Usual)
    Folder.run("configuring", joined(Command, Arguments), Advice);
}

static Words buildCMake(const BuildFolder &Folder, const Words &) {
  Words Command{"cmake", "--build", Folder.Objects, "--parallel", Folder.Jobs};
  Folder.run("building", Command, BuildAdvice);
  // Some projects build their tests only on request, so an old one may be
  // stale.
  std::string Targets =
      runHelper({"cmake", "--build", Folder.Objects, "--target", "help"})
          .Output;
  std::filesystem::path Request = Folder.Objects / "overthrow-tests-on-request";
  if (contains(listTests(Folder), "Could not find executable"))
    replaceFile(Request, "");
  for (std::string Target : {"tests", "build_tests", "build-tests",
                             "buildtests", "all_tests", "unittests", "check"})
    if (exists(Request) && (contains(Targets, "... " + Target + "\n") ||
                            contains(Targets, "\n" + Target + ":"))) {
      Folder.tryRun(joined(Command, {"--target", Target}));
      break;
    }
  if (!hasTests(Folder))
    fail("the project has no tests that CTest knows of. If an option has them "
         "built, give it after --, as in: "
         "overthrow check . -- -DNAME=ON. If another build system has them, "
         "name it with --build-system");
  return {"ctest", "--test-dir", Folder.Objects};
}

const BuildSystem CMake{
    "cmake", {"CMakeLists.txt"}, configureCMake, buildCMake};

} // namespace ot
