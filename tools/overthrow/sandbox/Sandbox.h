// Keeps one runner's commands from doing lasting harm: it sees what they do to
// files and can undo it, and it keeps a trial's signals and connections in.
//
// The work is done by a process of its own, the parent of the reaper. If this
// process dies, that one still undoes the run that was going on.
#ifndef OT_SANDBOX_SANDBOX_H
#define OT_SANDBOX_SANDBOX_H

#include "overthrow/protocol.h"
#include "sandbox/Effects.h"
#include "support/Descriptor.h"
#include "support/ProcessTree.h"

#include <memory>
#include <mutex>
#include <stdexcept>

namespace ot {

namespace protocol = __ot::protocol;

struct SandboxConfig {
  static constexpr uint64_t MaxViewBytes = 64 << 20;

  /// Tells whether a run is a trial, and whether a copy is running.
  const protocol::ChannelLayout *Channel = nullptr;
  /// It holds these open, for commands that cannot reach this process's.
  std::vector<int> SharedDescriptors;
  /// A pipe whose other end the sandboxes hold that work while this one is
  /// paused.
  int InnerSandboxes = -1;
  bool WatchesReads = false;
  /// What is written there stays. It is removed if this process dies.
  std::string ExemptFolder;
  /// The same for an emulator that stays in the sandbox beside the reaper. Its
  /// sockets are there too.
  std::vector<std::string> EmulatorFolders;
  /// What the clean runs reached outside the command. It adds those that it
  /// sees itself.
  std::set<std::string> Servers, Signalled;

  /// Whether other runs go on at the same time. A run is then stopped before it
  /// changes anything but its view, or a new file with a private name.
  bool HasNeighbours = false;
  std::vector<std::string> ViewFolders;
  std::set<std::string> PrivateNames;
  bool OwnNetwork = false;
  /// Whether a run may listen on a fixed port or name.
  bool MayListen = false;
};

/// The system does not allow the sandbox, or its private view.
struct SandboxRefused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Thread-safe.
class Sandbox {
public:
  explicit Sandbox(SandboxConfig Config);

  /// For the reaper's constructor, which calls it in the new process. That
  /// becomes the sandbox's, and this returns in a child of it.
  void enclose(int ReaperSocket);
  /// Call it once the reaper has been made. Throws SandboxRefused.
  void awaitStart();

  /// The name by which a command can open one of the shared descriptors.
  std::string pathOf(int Shared) const;

  ProcessId pid() const { return Pid; }

  /// What the run has done so far, with what its copy has.
  Effects collect();
  /// These fail if a file cannot be put back.
  void undo() { finish(Message::Undo); }
  void undoCopy() { finish(Message::UndoCopy); }
  void keep() { finish(Message::Keep); }
  /// Between these, other sandboxes change the run's files and put them back.
  void pause() { ask(Message::Pause); }
  void resume() { ask(Message::Resume); }
  /// Has the file written if this process dies.
  void writeOnDeath(const std::string &Path, const std::string &Contents);
  /// Says that this process is not dying, though it ends the reaper.
  void dismiss();

  enum class Message : uint32_t {
    Collect,
    Undo,
    UndoCopy,
    Keep,
    Pause,
    Resume,
    WriteOnDeath,
    Dismiss,
    Reply
  };

private:
  std::string ask(Message What, const std::string &Text = {});
  void finish(Message How);

  SandboxConfig Config;
  Descriptor Socket, OtherEnd;
  ProcessId Pid = 0;
  /// In shared memory, so that a run with no effects costs no round trip.
  std::shared_ptr<std::atomic<bool>> HasEffects;
  std::mutex Mutex;
};

/// These return false if the other side has gone.
bool sendFrame(int Socket, Sandbox::Message What, const std::string &Text);
bool receiveFrame(int Socket, Sandbox::Message &What, std::string &Text);

/// The sandbox's own side. Returns only in the reaper.
void serveAsSandbox(const SandboxConfig &Config, int Socket, int ReaperSocket,
                    std::atomic<bool> &HasEffects);

} // namespace ot

#endif
