// Descriptors can only be marked close-on-exec after they are made. No command
// gets one in between, as a keeper has one thread.
#define _DARWIN_UNLIMITED_SELECT
#include "support/System.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/posix/Calls.h"

#include <crt_externs.h>
#include <cstring>
#include <fcntl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ot {

char **ownVariables() { return *_NSGetEnviron(); }

std::string ownExecutable() {
  std::string Path = executableOf(getpid());
  if (Path.empty())
    failWithErrno("cannot find Overthrow's files");
  return Path;
}

// The C library has no table of them. The rarer ones go by their numbers.
std::string inheritedFile(std::string_view Text) {
  FILE *Unnamed = tmpfile();
  int File = Unnamed ? dup(fileno(Unnamed)) : -1;
  // Whoever opens it by this name shares its position.
  return writeAll(File, Text) && lseek(File, 0, SEEK_SET) == 0
             ? fmt::format("/dev/fd/{}", File)
             : "";
}

static bool closeOnExec(int Number) {
  return fcntl(Number, F_SETFD, FD_CLOEXEC) == 0;
}

bool openPipe(int (&Ends)[2]) {
  return pipe(Ends) == 0 && closeOnExec(Ends[0]) && closeOnExec(Ends[1]);
}

bool openSocketPair(int (&Ends)[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) == 0 &&
         closeOnExec(Ends[0]) && closeOnExec(Ends[1]);
}

ssize_t receiveWithDescriptors(int Socket, msghdr &Message) {
  ssize_t Got = recvmsg(Socket, &Message, 0);
  if (const cmsghdr *Header = Got > 0 ? CMSG_FIRSTHDR(&Message) : nullptr)
    for (size_t At = 0; CMSG_LEN(At) < Header->cmsg_len; At += sizeof(int)) {
      int Number;
      memcpy(&Number, CMSG_DATA(Header) + At, sizeof Number);
      closeOnExec(Number);
    }
  return Got;
}

bool awaitInput(int From, const timespec *Timeout, const sigset_t &Mask) {
  // An fd_set holds only the first 1,024 descriptors.
  std::vector<fd_set> Readable(From / FD_SETSIZE + 1);
  FD_SET(From % FD_SETSIZE, &Readable.back());
  return pselect(From + 1, Readable.data(), nullptr, nullptr, Timeout, &Mask) >
         0;
}

pid_t awaitAnyChild(int &Status, int Options, rusage &Used) {
  return wait4(-1, &Status, Options, &Used);
}

// Since macOS 12 vfork is fork, so the parent's variables stay as they are.
void setInheritedMark(uint64_t) {}

void fixAddresses() {}

void execute(char **Arguments, char **Variables) {
  *_NSGetEnviron() = Variables;
  execvp(Arguments[0], Arguments);
}

} // namespace ot
