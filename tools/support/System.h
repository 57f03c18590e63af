// Calls that systems spell differently. Those that can fail set errno.
#ifndef OT_SUPPORT_SYSTEM_H
#define OT_SUPPORT_SYSTEM_H

#include <csignal>
#include <ctime>
#include <string>
#include <sys/resource.h>
#include <sys/socket.h>

namespace ot {

char **ownVariables();
/// The path of the running executable. Throws if it cannot be found.
std::string ownExecutable();

/// "ENOMEM" for ENOMEM; null for an unknown number.
const char *errorSymbol(int Number);

/// The path of a file with this text, which lasts until this process ends, even
/// across exec. Empty on failure.
std::string inheritedFile(std::string_view Text);

/// These three make descriptors that are closed on exec.
bool openPipe(int (&Ends)[2]);
bool openSocketPair(int (&Ends)[2]);
ssize_t receiveWithDescriptors(int Socket, msghdr &Message);

/// Waits under that signal mask, for ever if `Timeout` is null. Returns whether
/// there is something to read.
bool awaitInput(int From, const timespec *Timeout, const sigset_t &Mask);

/// wait4, for children of every kind.
pid_t awaitAnyChild(int &Status, int Options, rusage &Used);

/// Leaves the number where every descendant can read it, if the system has such
/// a place. Safe after vfork.
void setInheritedMark(uint64_t Mark);

/// Has the next program laid out at the same addresses each time, if the system
/// allows it. Safe after vfork.
void fixAddresses();

/// Searches PATH for the first argument. Safe after vfork.
void execute(char **Arguments, char **Variables);

} // namespace ot

#endif
