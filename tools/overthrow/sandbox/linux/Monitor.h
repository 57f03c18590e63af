// Decides on each call that the sandbox holds, and keeps track of what the
// calls have done.
#ifndef OT_SANDBOX_LINUX_MONITOR_H
#define OT_SANDBOX_LINUX_MONITOR_H

#include "sandbox/Sandbox.h"
#include "sandbox/linux/Journal.h"

namespace ot {

class Monitor {
public:
  /// `Root` is the reaper, whose descendants are the command.
  Monitor(SandboxConfig Config, pid_t Root, Descriptor MemoryFolder);

  CallAnswer decide(const HeldCall &Call);
  /// Whether collect() would have anything to say, or undo() anything to do.
  bool hasEffects() const { return Run.IsUsed || Copy.IsUsed; }
  /// For moments with no call to answer, while wantsLook().
  void look();
  bool wantsLook() const {
    return !isPaused() && (isInCopy() ? Copy : Run).Undo.wantsLook();
  }
  void pause();
  void resume();
  bool isPaused() const { return AtPause.has_value(); }
  /// Of the run, and of its copy if there is one.
  Effects collect() const;
  /// Ends the copy's part of the run, or all of it.
  void finish(bool OnlyCopy, bool KeepsChanges);

private:
  /// The changes of a run, or those of a copy on top of them.
  struct Level {
    Journal Undo;
    Effects Seen = {};
    bool IsUsed = false;
    uint64_t Stacks = 0;
    bool RemovedHeldFile = false;
    std::vector<IpcObject> IpcObjects = {};
  };

  Level &level();
  bool isInCopy() const { return Config.Channel->Forking.IsCopyRunning; }
  bool isTrial() const {
    protocol::Mode Kind = Config.Channel->Config.Kind;
    return Kind != protocol::Mode::Clean && Kind != protocol::Mode::Suite;
  }
  CallTime now() { return {++Steps, Config.Channel->Used}; }
  CallTime nowWithStack(pid_t Thread);
  FileChange &touch(const std::string &Path, bool ReadsContents = true);
  void requireOwn(const std::string &Path) const;
  bool isHeldByOriginal(const FileNode &Node);

  void awaitRivals(const HeldCall &Call);
  void onWrite(const HeldCall &Call);
  void onCreate(const HeldCall &Call);
  void onRename(const HeldCall &Call);
  void noteDamage(const std::string &Path, pid_t Thread);
  void onFileCall(const HeldCall &Call);
  /// "port 80" for an IP address; any other address as it is.
  static std::string portOf(const std::string &Address);
  bool isEmulatorsOwn(const HeldCall &Call) const;
  CallAnswer onConnect(const std::string &Address);
  CallAnswer onSignal(const HeldCall &Call);

  SandboxConfig Config;
  pid_t Root;
  Stash Kept;
  Journal::Registry Known;
  Level Run{{Kept, Known}}, Copy{{Kept, Known}};
  /// The calls that were let go on and may not have ended, by thread.
  std::map<pid_t, HeldCall> UnderWay;
  std::optional<std::map<std::string, FileId>> AtPause;
  uint64_t Steps = 0;
  /// The programs that have the runtime, and the ports found to be the run's.
  std::set<std::string> Instrumented, OwnPorts;
};

} // namespace ot

#endif
