// What the supervisor's common files take from Linux's C libraries. It is
// included before each of them.
#ifndef OT_SUPPORT_DARWIN_LIBC_H
#define OT_SUPPORT_DARWIN_LIBC_H

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

extern "C" char **environ;

#define __WALL 0
#define SOCK_CLOEXEC 0
#define MSG_CMSG_CLOEXEC 0

inline int closingOnExec(int Failed, const int *Ends) {
  for (int I = 0; !Failed && I < 2; ++I)
    fcntl(Ends[I], F_SETFD, FD_CLOEXEC);
  return Failed;
}

inline int pipe2(int *Ends, int) { return closingOnExec(pipe(Ends), Ends); }
#define socketpair(Domain, Type, Protocol, Ends)                               \
  closingOnExec(socketpair(Domain, Type, Protocol, Ends), Ends)

/// Only for input on one descriptor.
inline int ppoll(pollfd *One, nfds_t, const timespec *Most,
                 const sigset_t *Mask) {
  fd_set Readable;
  FD_ZERO(&Readable);
  FD_SET(One->fd, &Readable);
  return pselect(One->fd + 1, &Readable, nullptr, nullptr, Most, Mask);
}

inline int execvpe(const char *Name, char **Arguments, char **Variables) {
  environ = Variables;
  return execvp(Name, Arguments);
}

#endif
