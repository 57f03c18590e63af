// What the sandbox asks of a system.
#ifndef OT_SANDBOX_LINUX_PLATFORM_H
#define OT_SANDBOX_LINUX_PLATFORM_H

#include "support/Descriptor.h"

#include <functional>
#include <map>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace ot {

enum class Action {
  None,
  Read,
  /// Opens for writing, or lets a descriptor write anywhere in its file.
  Write,
  Create,
  /// A file that has no name, and so needs no undoing.
  CreateUnnamed,
  Link,
  Remove,
  Rename,
  Exchange,
  SetAttributes,
  SetTimes,
  /// Tries for an exclusive lock, which needs no right to write.
  TryLock,
  Listen,
  Connect,
  Signal,
  ExcludeFromForks,
  /// A System V queue, set of semaphores or segment of memory.
  CreateIpc,
  /// Its arguments cannot be read, or it is of another architecture.
  Unknown,
};

struct IpcObject {
  enum { Queue, Semaphores, Segment } Kind = Queue;
  /// Zero for one that has none, and so cannot clash.
  int Key = 0;
  uint64_t Size = 0;
  int Flags = 0;
  int Id = -1;
};

/// A system call that waits for the sandbox's answer.
struct HeldCall {
  pid_t Thread = 0;
  Action What = Action::None;
  /// Absolute, and empty for what is no file on a disk.
  std::string Path;
  /// Of a rename or a link.
  std::string Source;
  /// Those of open.
  int Flags = 0;
  /// Whether it names its file by a descriptor, and so has the right to it.
  bool ByDescriptor = false;
  /// Whether it opens a file that has no name, or one of the kernel's.
  bool OpensUnnamedFile = false;
  /// Such as "127.0.0.1:80", a socket's path, or "@name".
  std::vector<std::string> Addresses;
  /// As kill takes them.
  pid_t Target = 0;
  int Signal = 0;
  IpcObject Ipc;
};

/// Empty lets the call go ahead. Otherwise it is not made, and gets this errno,
/// or succeeds for zero or less, with the opposite as its result.
using CallAnswer = std::optional<int>;

/// From now on, the calls of this process and its descendants that reach
/// outside them are held. Sends the descriptor that gives them over the socket.
/// Fails if the system refuses.
void holdOwnCalls(bool AlsoReads, int Socket);
/// Takes one call from that descriptor, and answers it.
void answerCall(int Listener,
                const std::function<CallAnswer(const HeldCall &)> &Decide);

/// Gives this process and its descendants their own copy-on-write view of the
/// folders, and optionally their own network. Returns a folder in memory for
/// private files. Fails if the system refuses.
Descriptor enterPrivateView(const std::vector<std::string> &Folders,
                            bool OwnNetwork);

/// Makes it on the thread's behalf, and sets its id. Returns false if it
/// exists, or would not come out as the thread's own call makes it.
bool createIpcObject(pid_t Thread, IpcObject &Wanted);
void removeIpcObject(const IpcObject &Made);

pid_t processOf(pid_t Thread);
/// Whether a signal for `Target`, as kill takes it, would reach anything but
/// the descendants of `Root`.
bool reachesOutside(pid_t Root, pid_t Sender, pid_t Target);
/// Whether the address is a local port of one of the descendants of `Root`.
bool isCommandsPort(pid_t Root, const std::string &Address, bool IsKnownPort);
/// Waits until the thread has left the call that it was last let go on with.
void awaitEndOfCall(pid_t Thread);
/// By a descriptor, a mapping or as its working folder.
bool holdsOpen(pid_t Process, const struct stat &File);
/// Whether the thread has a handler for the runtime's probe signal.
bool handlesProbes(pid_t Thread);
/// Has the thread record its stack under that step, once its call has returned.
void requestStack(pid_t Thread, uint64_t Step);

using ExtendedAttributes = std::map<std::string, std::string>;
ExtendedAttributes readExtendedAttributes(const std::string &Path);
void writeExtendedAttributes(const std::string &Path,
                             const ExtendedAttributes &Wanted);
/// In nanoseconds; zero if unknown. It tells apart files that get the same
/// inode.
uint64_t birthTime(const std::string &Path);
timespec modificationTime(const struct stat &Status);
bool exchangeFiles(const std::string &First, const std::string &Second);
/// Keeps hold of a file with no access to it, so that it can get a name again
/// for as long as it has another.
Descriptor pinFile(const std::string &Path);
bool linkPinnedFile(int Pin, const std::string &Path);

} // namespace ot

#endif
