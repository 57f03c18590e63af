// Descriptors can only be marked close-on-exec after they are made. No command
// gets one in between, as a keeper has one thread.
#include "support/System.h"

#include <crt_externs.h>
#include <cstring>
#include <fcntl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ot {

char **ownVariables() { return *_NSGetEnviron(); }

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

bool awaitInput(int From, const timespec *Most, const sigset_t &Mask) {
  fd_set Readable;
  FD_ZERO(&Readable);
  FD_SET(From, &Readable);
  return pselect(From + 1, &Readable, nullptr, nullptr, Most, &Mask) > 0;
}

pid_t awaitAnyChild(int &Status, int Options, rusage &Used) {
  return wait4(-1, &Status, Options, &Used);
}

// Since macOS 12 vfork is fork, so the parent's variables stay as they are.
void execute(char **Arguments, char **Variables) {
  *_NSGetEnviron() = Variables;
  execvp(Arguments[0], Arguments);
}

} // namespace ot
