// Calls that Linux and macOS spell differently. Those that can fail set errno.
#ifndef OT_SUPPORT_POSIX_CALLS_H
#define OT_SUPPORT_POSIX_CALLS_H

#include "support/ProcessTree.h"

#include <csignal>
#include <ctime>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ot {

/// These three make descriptors that are closed on exec.
bool openPipe(int (&Ends)[2]);
bool openSocketPair(int (&Ends)[2]);
ssize_t receiveWithDescriptors(int Socket, msghdr &Message);

std::vector<int> openDescriptors();
/// Closes every close-on-exec descriptor but those given.
void closePrivateDescriptors(const std::vector<int> &Except);

/// Waits under that signal mask, for ever if `Timeout` is null. Returns whether
/// there is something to read.
bool awaitInput(int From, const timespec *Timeout, const sigset_t &Mask);

/// wait4, for children of every kind.
pid_t awaitAnyChild(int &Status, int Options, rusage &Used);
/// From rusage's ru_maxrss, whose unit varies.
uint64_t peakBytes(long MaxRss);

/// Parents come before their children.
std::vector<pid_t> descendantsOf(pid_t Root);
TreeSample sampleProcesses(const std::vector<pid_t> &Family);
/// Signals all descendants, or just `Only`. Returns whether there was any.
bool signalDescendants(pid_t Root, int Signal, pid_t Only = 0);

/// Makes this process a subreaper: orphaned descendants become its children.
void adoptOrphans();
/// On a system without subreapers, kills the command's process group instead.
void endUnadopted(pid_t Group);
/// Sets the name that ps shows, to tell a helper process from its parent.
void nameProcess(const char *Name);
/// Has the kernel kill this process when its parent dies.
void dieWithParent();

/// Leaves the number where every descendant can read it, if the system has such
/// a place. Safe after vfork.
void setInheritedMark(uint64_t Mark);

/// Has the next program laid out at the same addresses each time, if the system
/// allows it. Safe after vfork.
void fixAddresses();

} // namespace ot

#endif
