#include "project/BuildFolder.h"

#include "governor/Machine.h"
#include "overthrow/hash.h"
#include "project/SourceCopy.h"
#include "supervisor/Interrupts.h"
#include "supervisor/Output.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "support/Text.h"
#include "toolchain/Layout.h"
#include "toolchain/Programs.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ot {

namespace fs = std::filesystem;

constexpr const char *StampName = "overthrow-check";

static fs::path defaultRoot(const fs::path &Source) {
  const char *Cache = getenv("XDG_CACHE_HOME"), *Home = getenv("HOME");
  if (!(Cache && *Cache) && !(Home && *Home))
    fail("HOME is not set; name a folder for the build with --build-dir");
  const std::string &Path = Source.native();
  return (Cache && *Cache ? fs::path(Cache) : fs::path(Home) / ".cache") /
         "overthrow" /
         fmt::format("{}-{:08x}", Source.filename().native(),
                     __ot::hashBytes(Path.data(), Path.size()) >> 32);
}

/// No build system knows that its objects depend on these.
static std::string describeToolchain() {
  std::string Text = clangPath();
  for (const std::string &Path : {pluginPath(), runtimePath()})
    Text += fmt::format("\n{} {}", Path,
                        fs::last_write_time(Path).time_since_epoch().count());
  return Text;
}

BuildFolder::BuildFolder(const fs::path &Source, const std::string &Chosen,
                         const Words &Settings)
    : Root(fs::weakly_canonical(Chosen.empty() ? defaultRoot(Source)
                                               : fs::absolute(Chosen))),
      Copy(Root / "source" / Source.relative_path()), Objects(Root / "build"),
      Jobs(std::to_string(usableProcessors())) {
  claim(fmt::format("{}\n{}\n{}\n", Source.native(), shellCommand(Settings),
                    describeToolchain()));
  Log = Descriptor(open((Root / "build.log").c_str(),
                        O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC,
                        0666));
  updateCopy(Source, Root / "source", Root / "copied");
  addCompilers();
  allowWarnings(isConfigured());
}

void BuildFolder::claim(const std::string &Stamp) {
  std::error_code Error;
  if (fs::create_directories(Root, Error); Error)
    fail("cannot make the build folder '{}': {}; name another with --build-dir",
         Root.native(), Error.message());
  if (!fs::is_empty(Root) && !fs::exists(Root / StampName))
    fail("--build-dir: '{}' holds other files; name a new folder",
         Root.native());
  Lock = Descriptor(open(Root.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(Lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    fail("another overthrow check is using '{}'; wait for it, or name another "
         "folder with --build-dir",
         Root.native());
  if (readFile(Root / StampName) == Stamp && isConfigured())
    return;
  for (const char *Name : {"configured", "copied", "source", "build"})
    fs::remove_all(Root / Name);
  replaceFile(Root / StampName, Stamp);
}

bool BuildFolder::isConfigured() const {
  return fs::exists(Root / "configured");
}
void BuildFolder::markConfigured() const {
  replaceFile(Root / "configured", "");
}

void BuildFolder::addCompilers() const {
  const char *Inherited = getenv("PATH");
  std::string Path = Inherited ? Inherited : "/usr/bin:/bin";
  fs::path Folder = Root / "bin",
           Wrappers = fs::path(ownExecutable()).parent_path();
  fs::create_directories(Folder);
  for (std::string Name : {"cc", "gcc", "clang", "c++", "g++", "clang++"}) {
    // Findings name the user's own files, and not the copies. Some suites use
    // Valgrind, whose older versions cannot read clang's DWARF 5.
    std::string Script = fmt::format(
        "#!/bin/sh\nPATH={} exec {} \"$@\" --start-no-unused-arguments "
        "-fdebug-default-version=4 {} {} --end-no-unused-arguments\n",
        shellWord(Path),
        shellWord((Wrappers /
                   (endsWith(Name, "++") ? "overthrow-c++" : "overthrow-cc"))
                      .native()),
        shellWord(
            fmt::format("-fdebug-prefix-map={}/source/=/", Root.native())),
        shellWord("@" + (Root / "flags").native()));
    if (readFile(Folder / Name) != Script)
      replaceFile(Folder / Name, Script);
    fs::permissions(Folder / Name, fs::perms::owner_exec,
                    fs::perm_options::add);
  }
  setenv("PATH", (Folder.native() + ":" + Path).c_str(), 1);
  // By these names, since few builds bear a space in the compiler's path.
  setenv("CC", "cc", 1);
  setenv("CXX", "c++", 1);
}

void BuildFolder::allowWarnings(bool Allows) const {
  // The last five are warnings to GCC, and errors to clang.
  replaceFile(
      Root / "flags",
      !Allows
          ? ""
          : "-w -Wno-implicit-function-declaration -Wno-implicit-int "
            "-Wno-int-conversion "
            "-Wno-incompatible-function-pointer-types -Wno-c++11-narrowing\n");
}

/// Passes an interrupt on to the step's whole group.
static int awaitBuildStep(pid_t Child) {
  constexpr int LookIntervalMs = 10;
  int Status = -1;
  while (!interruption()) {
    if (waitpid(Child, &Status, WNOHANG) != 0)
      return Status;
    pollfd Interrupt{interruptDescriptor(), POLLIN, 0};
    poll(&Interrupt, 1, LookIntervalMs);
  }
  kill(-Child, SIGTERM);
  return awaitChild(Child);
}

bool BuildFolder::tryRun(const Words &Command) const {
  writeAll(Log.get(), "$ " + shellCommand(Command) + "\n");
  Words InCopy{"sh", "-c", R"(cd "$0" && exec "$@")", Copy};
  InCopy.insert(InCopy.end(), Command.begin(), Command.end());
  int Status = awaitBuildStep(startHelper(
      {InCopy, {NoStream, Log.get(), Log.get()}, {}, /*HasOwnGroup=*/true}));
  if (interruption())
    fail("the build was interrupted");
  return Status == 0;
}

void BuildFolder::run(const char *Doing, const Words &Command,
                      const std::string &Advice) const {
  if (findProgram(Command[0]).empty())
    fail("{} the project needs {}; install it", Doing, Command[0]);
  fmt::print(stderr, "overthrow: {} in {}\n", Doing,
             printable(displayPath(Root)));
  if (tryRun(Command))
    return;
  constexpr unsigned ShownLines = 20;
  Output Whole;
  Whole.append(readFile(Root / "build.log").value_or(""));
  std::string Ending = Whole.ending(ShownLines), Quoted;
  for (std::string_view Line : split(Ending, '\n'))
    Quoted += "\n  > " + printable(Line);
  fail("{} the project failed. The end of {}:{}\n{}", Doing,
       displayPath(Root / "build.log"), Quoted, Advice);
}

} // namespace ot
