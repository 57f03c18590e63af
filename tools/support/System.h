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
/// Fails if the system does not tell.
std::string ownExecutable();

/// Null for a number that is no error's.
const char *errorSymbol(int Number);

/// The path of a file with this text, which lasts until this process ends, even
/// across exec. Empty on failure.
std::string inheritedFile(std::string_view Text);

/// Programs inherit none of the descriptors that these three give.
bool openPipe(int (&Ends)[2]);
bool openSocketPair(int (&Ends)[2]);
ssize_t receiveWithDescriptors(int Socket, msghdr &Message);

/// Waits under that signal mask, for ever if `Most` is null. Returns whether
/// there is something to read.
bool awaitInput(int From, const timespec *Most, const sigset_t &Mask);

/// wait4, for children of every kind.
pid_t awaitAnyChild(int &Status, int Options, rusage &Used);

/// Searches PATH for the first argument. Safe after vfork.
void execute(char **Arguments, char **Variables);

} // namespace ot

#endif
