// Wine's server opens the files of every Windows program, so it has to run in
// the runner's sandbox, and it takes long to start, so it has to outlive each
// run. Hence a server of the runner's own, on a private prefix that shares the
// user's drives and has a copy of the registry.
#include "trial/Emulator.h"

#include "overthrow/internal/exception_codes.h"
#include "support/Clock.h"
#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "support/posix/Calls.h"
#include "symbols/ObjectFile.h"

#include <csignal>
#include <filesystem>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

namespace fs = std::filesystem;

namespace ot {
namespace {

class Wine : public Emulator {
public:
  Wine(std::string Launcher, Environment &Variables);
  ~Wine() override;

  void start() const override;
  const std::vector<std::string> &folders() const override { return Folders; }
  void resolvePaths(Log &Facts) const override;
  int translateStatus(int Status, const Log &Facts) const override;

private:
  std::string Launcher;
  Environment Variables;
  /// The first holds the prefix.
  std::vector<std::string> Folders;
};

} // namespace

bool startsEmulator(const std::vector<std::string> &Command) {
  return Command.size() > 1 &&
         isOneOf(fileName(Command[0]), {"wine", "wine64", "wine-stable",
                                        "wine-development", "wine-staging"});
}

bool runsWindowsPrograms(const std::vector<std::string> &Command) {
  return startsEmulator(Command);
}

bool needsEmulator(const std::string &Executable) {
  return ObjectFile(Executable).base();
}

std::unique_ptr<Emulator> makeEmulator(const std::vector<std::string> &Command,
                                       Environment &Variables) {
  return startsEmulator(Command) ? std::make_unique<Wine>(Command[0], Variables)
                                 : nullptr;
}

/// Has Wine make it, as the command itself would have.
static fs::path usersPrefix(const std::string &Launcher,
                            const Environment &Variables) {
  const char *Named = Variables.get("WINEPREFIX"),
             *Home = Variables.get("HOME");
  fs::path Prefix =
      Named && *Named ? Named : fs::path(Home ? Home : "/") / ".wine";
  auto IsReady = [&] {
    return fs::exists(Prefix / "userdef.reg") &&
           fs::exists(Prefix / "user.reg");
  };
  if (IsReady())
    return fs::absolute(Prefix);
  Printed Boot = runHelper({Launcher, "wineboot"});
  // The server writes the registry as it ends.
  constexpr double MaxSeconds = 60;
  for (Stopwatch Waiting; !IsReady();
       std::this_thread::sleep_for(std::chrono::milliseconds(100)))
    if (!Boot.Succeeded || Waiting.seconds() > MaxSeconds)
      fail("Wine cannot make its prefix {}: {}", Prefix.string(),
           Boot.Complaint);
  return fs::absolute(Prefix);
}

static void makePrefix(const fs::path &Prefix, const fs::path &Users) {
  fs::create_directory(Prefix);
  for (const fs::path &Each : fs::directory_iterator(Users))
    if (Each.extension() == ".reg" || Each.filename() == "dosdevices")
      fs::copy(Each, Prefix / Each.filename(),
               fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    else if (fs::is_directory(Each))
      fs::create_symlink(Each, Prefix / Each.filename());
  // An update would be made to the shared drives, once for each runner.
  replaceFile(Prefix / ".update-timestamp", "disable\n");
}

Wine::Wine(std::string Launcher, Environment &Variables)
    : Launcher(std::move(Launcher)) {
  fs::path Users = usersPrefix(this->Launcher, Variables);
  std::string Own =
      fs::canonical(fs::temp_directory_path()) / "overthrow-wine-XXXXXX";
  if (!mkdtemp(Own.data()))
    failWithErrno("cannot make a folder for Wine");
  std::string Prefix = Own + "/prefix";
  try {
    makePrefix(Prefix, Users);
  } catch (...) {
    fs::remove_all(Own);
    throw;
  }
  Folders = {Own};
  // Builds of Wine keep the server's socket in one of these, or in TMPDIR.
  struct stat Status = {};
  stat(Prefix.c_str(), &Status);
  for (const char *Parent : {"/tmp/.wine-{}", "/run/user/{}/wine"})
    Folders.push_back(
        fmt::format(fmt::runtime(Parent), getuid()) +
        fmt::format("/server-{:x}-{:x}", Status.st_dev, Status.st_ino));
  Variables.set("TMPDIR", Own);
  Variables.set("WINEPREFIX", Prefix);
  if (!Variables.get("WINEDEBUG"))
    Variables.set("WINEDEBUG", "-all");
  this->Variables = Variables;
}

Wine::~Wine() {
  for (const std::string &Each : Folders) {
    std::error_code Ignored;
    fs::remove_all(Each, Ignored);
  }
}

/// The server lives while any program does, such as a shell that waits for
/// input.
[[noreturn]] static void keep(Helper Shell, int Lifeline) {
  closePrivateDescriptors({Shell.Streams[0], Shell.Streams[1], Lifeline});
  setsid();
  adoptOrphans();
  nameProcess("ot-wine");
  Pipe Input;
  Shell.Streams[0] = Input.Reader.get();
  try {
    startHelper(Shell);
  } catch (const std::runtime_error &) {
    // The command fails in the same way, and says so.
    _exit(0);
  }
  close(Shell.Streams[1]);
  char Byte;
  readAll(Lifeline, &Byte, 1);
  for (int Status; signalDescendants(getpid(), SIGKILL);)
    wait(&Status);
  _exit(0);
}

void Wine::start() const {
  // The reaper holds its ends open until it dies.
  static Pipe Lifeline, Prompt;
  pid_t Middle = fork();
  if (Middle == 0) {
    if (fork() == 0)
      keep({{Launcher, "cmd", "/d"},
            {NoStream, Prompt.Writer.get(), NoStream},
            Variables},
           Lifeline.Reader.get());
    _exit(0);
  }
  Prompt.Writer.reset();
  if (Middle > 0)
    awaitChild(Middle);
  char Byte;
  readAll(Prompt.Reader.get(), &Byte, 1);
}

void Wine::resolvePaths(Log &Facts) const {
  auto Resolve = [](std::string &Path) {
    std::error_code Error;
    if (fs::path Real = fs::weakly_canonical(Path, Error); !Error)
      Path = Real;
  };
  for (ProcessLog &Each : Facts.Processes)
    Resolve(Each.Executable);
  for (auto &[Key, Module] : Facts.Modules)
    Resolve(Module.Path);
}

// No handler runs after a __fastfail, and Wine passes on one byte of its code.
int Wine::translateStatus(int Status, const Log &Facts) const {
  bool EndedUnseen = !Facts.Processes.empty() && !Facts.Processes[0].Exit;
  return EndedUnseen && WIFEXITED(Status) &&
                 WEXITSTATUS(Status) == (protocol::FastFailureCode & 0xff)
             ? SIGABRT
             : Status;
}

} // namespace ot
