// Descriptors can only be marked close-on-exec after they are made. No command
// gets one in between, as a keeper has one thread.
#define _DARWIN_UNLIMITED_SELECT
#include "support/System.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/ProcessTree.h"

#include <crt_externs.h>
#include <cstring>
#include <fcntl.h>
#include <map>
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
const char *errorSymbol(int Number) {
#define OT_ERROR(Symbol) {Symbol, #Symbol}
  static const std::map<int, const char *> Symbols = {
      OT_ERROR(EPERM),        OT_ERROR(ENOENT),        OT_ERROR(ESRCH),
      OT_ERROR(EINTR),        OT_ERROR(EIO),           OT_ERROR(ENXIO),
      OT_ERROR(E2BIG),        OT_ERROR(ENOEXEC),       OT_ERROR(EBADF),
      OT_ERROR(ECHILD),       OT_ERROR(EDEADLK),       OT_ERROR(ENOMEM),
      OT_ERROR(EACCES),       OT_ERROR(EFAULT),        OT_ERROR(EBUSY),
      OT_ERROR(EEXIST),       OT_ERROR(EXDEV),         OT_ERROR(ENODEV),
      OT_ERROR(ENOTDIR),      OT_ERROR(EISDIR),        OT_ERROR(EINVAL),
      OT_ERROR(ENFILE),       OT_ERROR(EMFILE),        OT_ERROR(ENOTTY),
      OT_ERROR(ETXTBSY),      OT_ERROR(EFBIG),         OT_ERROR(ENOSPC),
      OT_ERROR(ESPIPE),       OT_ERROR(EROFS),         OT_ERROR(EMLINK),
      OT_ERROR(EPIPE),        OT_ERROR(EDOM),          OT_ERROR(ERANGE),
      OT_ERROR(EAGAIN),       OT_ERROR(EINPROGRESS),   OT_ERROR(EALREADY),
      OT_ERROR(ENOTSOCK),     OT_ERROR(EMSGSIZE),      OT_ERROR(ENOTSUP),
      OT_ERROR(EADDRINUSE),   OT_ERROR(EADDRNOTAVAIL), OT_ERROR(ENETDOWN),
      OT_ERROR(ENETUNREACH),  OT_ERROR(ECONNABORTED),  OT_ERROR(ECONNRESET),
      OT_ERROR(ENOBUFS),      OT_ERROR(EISCONN),       OT_ERROR(ENOTCONN),
      OT_ERROR(ETIMEDOUT),    OT_ERROR(ECONNREFUSED),  OT_ERROR(ELOOP),
      OT_ERROR(ENAMETOOLONG), OT_ERROR(EHOSTUNREACH),  OT_ERROR(ENOTEMPTY),
      OT_ERROR(EDQUOT),       OT_ERROR(ESTALE),        OT_ERROR(ENOLCK),
      OT_ERROR(ENOSYS),       OT_ERROR(EOVERFLOW),     OT_ERROR(ECANCELED),
      OT_ERROR(EILSEQ)};
  auto Found = Symbols.find(Number);
  return Found == Symbols.end() ? nullptr : Found->second;
}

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
