// What runs in a sandbox's own process.
#include "sandbox/linux/InheritedFiles.h"
#include "sandbox/linux/Monitor.h"
#include "supervisor/posix/Messages.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "support/posix/Calls.h"

#include <filesystem>
#include <poll.h>
#include <sys/wait.h>

namespace ot {
namespace {

using Message = Sandbox::Message;

class SandboxProcess {
public:
  SandboxProcess(const SandboxConfig &Config, int Socket, pid_t Reaper,
                 Descriptor MemoryFolder, std::atomic<bool> &HasEffects)
      : Config(Config), Socket(Socket), HasEffects(HasEffects),
        Calls(Config, Reaper, std::move(MemoryFolder)) {
    publish();
  }

  /// Calls are answered until the reaper has ended, since its own are held too.
  void serve(int Listener, int ReaperLink) {
    // Most trials are over before the first look.
    constexpr int LookIntervalMs = 20;
    for (;;) {
      pollfd Events[] = {
          {Listener, POLLIN, 0}, {Socket, POLLIN, 0}, {ReaperLink, POLLIN, 0}};
      int Ready = poll(Events, std::size(Events),
                       Calls.wantsLook() ? LookIntervalMs : -1);
      if (Ready == 0)
        Calls.look();
      if (Ready <= 0)
        continue;
      if (Events[0].revents & POLLIN)
        answerCall(Listener, [&](const HeldCall &Call) {
          // A refusal kills the caller, so its run may be over before this is.
          HasEffects = true;
          CallAnswer Answer = Calls.decide(Call);
          publish();
          return Answer;
        });
      else if (Events[1].revents)
        takeRequest();
      else if (Events[2].revents)
        break;
    }
    // There are some left only if the reaper was killed.
    for (int Status; signalDescendants(getpid(), SIGKILL);)
      wait(&Status);
    // Theirs are the later changes, and so the first to be undone.
    if (char Byte; Calls.isPaused()) {
      readAll(Config.InnerSandboxes, &Byte, 1);
      Calls.resume();
    }
    if (std::string Error = finish(/*OnlyCopy=*/false, /*KeepsChanges=*/false);
        !Error.empty())
      writeAll(STDERR_FILENO, "overthrow: error: " + Error + "\n");
    while (Socket >= 0)
      takeRequest();
    if (std::error_code Ignored; WasAbandoned) {
      std::filesystem::remove_all(Config.ExemptFolder, Ignored);
      for (const std::string &Each : Config.EmulatorFolders)
        std::filesystem::remove_all(Each, Ignored);
    }
  }

private:
  /// Returns what went wrong.
  std::string finish(bool OnlyCopy, bool KeepsChanges) {
    return attempt([&] {
      if (!OnlyCopy)
        Inherited.finish(KeepsChanges);
      Calls.finish(OnlyCopy, KeepsChanges);
    });
  }

  static std::string attempt(const std::function<void()> &Work) try {
    Work();
    return "";
  } catch (const std::exception &Error) {
    return Error.what();
  }

  void publish() { HasEffects = Calls.hasEffects() || !Inherited.empty(); }

  void takeRequest() {
    Message What;
    std::string Text, Reply;
    bool IsAlive = receiveFrame(Socket, What, Text);
    if (!IsAlive || What == Message::Dismiss) {
      Socket = -1;
      WasAbandoned = !IsAlive;
      if (size_t End = RescueFile.find('\0');
          WasAbandoned && !RescueFile.empty())
        attempt([&] {
          replaceFile(RescueFile.substr(0, End), RescueFile.substr(End + 1));
        });
      return;
    }
    if (What == Message::WriteOnDeath) {
      RescueFile = std::move(Text);
    } else if (What == Message::Pause) {
      Calls.pause();
    } else if (What == Message::Resume) {
      Calls.resume();
    } else if (What == Message::Collect) {
      Effects Seen = Calls.collect();
      Seen.UsedInheritedFile = Inherited.wereUsed();
      Reply = encode(Seen);
    } else {
      Reply = finish(What == Message::UndoCopy, What == Message::Keep);
      publish();
    }
    sendFrame(Socket, Message::Reply, Reply);
  }

  const SandboxConfig &Config;
  int Socket;
  std::atomic<bool> &HasEffects;
  Monitor Calls;
  InheritedFiles Inherited;
  /// What to write if the supervisor dies: a path, a null, and the contents.
  std::string RescueFile;

  bool WasAbandoned = false;
};

} // namespace

void serveAsSandbox(const SandboxConfig &Config, int Socket, int ReaperSocket,
                    std::atomic<bool> &HasEffects) try {
  // It must outlast whatever is sent to the supervisor, or to its whole group.
  sigset_t All, Before;
  sigfillset(&All);
  sigprocmask(SIG_SETMASK, &All, &Before);
  setpgid(0, 0);
  nameProcess("ot-sandbox");
  adoptOrphans();
  std::vector<int> Needed = Config.SharedDescriptors;
  Needed.insert(Needed.end(), {Socket, ReaperSocket, Config.InnerSandboxes});
  closePrivateDescriptors(Needed);
  Descriptor MemoryFolder;
  if (!Config.ViewFolders.empty() || Config.OwnNetwork)
    MemoryFolder = enterPrivateView(Config.ViewFolders, Config.OwnNetwork);

  int Link[2];
  pid_t Reaper = openSocketPair(Link) ? fork() : -1;
  if (Reaper < 0)
    failWithErrno("cannot start a process");
  if (Reaper == 0) {
    dieWithParent();
    holdOwnCalls(Config.WatchesReads, Link[1]);
    MemoryFolder.reset();
    closePrivateDescriptors({ReaperSocket, Link[1]});
    sigprocmask(SIG_SETMASK, &Before, nullptr);
    return;
  }
  close(Link[1]);
  close(ReaperSocket);
  std::vector<Descriptor> Listener;
  if (char Byte; receiveMessage(Link[0], &Byte, 1, Listener)) {
    sendFrame(Socket, Message::Reply, std::to_string(getpid()));
    SandboxProcess(Config, Socket, Reaper, std::move(MemoryFolder), HasEffects)
        .serve(Listener.at(0).get(), Link[0]);
  }
  awaitChild(Reaper);
  _exit(0);
} catch (const std::exception &Error) {
  sendFrame(Socket, Message::Reply, Error.what());
  _exit(0);
}

} // namespace ot
