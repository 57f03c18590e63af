#include "support/System.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/posix/Calls.h"

#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ot {

char **ownVariables() { return environ; }

std::string ownExecutable() {
  std::error_code Error;
  std::string Path = std::filesystem::read_symlink("/proc/self/exe", Error);
  if (Error)
    fail("cannot find Overthrow's files: /proc/self/exe: {}", Error.message());
  return Path;
}

std::string inheritedFile(std::string_view Text) {
  int File = memfd_create("overthrow", 0);
  return writeAll(File, Text) ? fmt::format("/proc/self/fd/{}", File) : "";
}

bool openPipe(int (&Ends)[2]) { return pipe2(Ends, O_CLOEXEC) == 0; }

bool openSocketPair(int (&Ends)[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) == 0;
}

ssize_t receiveWithDescriptors(int Socket, msghdr &Message) {
  return recvmsg(Socket, &Message, MSG_CMSG_CLOEXEC);
}

bool awaitInput(int From, const timespec *Timeout, const sigset_t &Mask) {
  pollfd Events{From, POLLIN, 0};
  return ppoll(&Events, 1, Timeout, &Mask) > 0;
}

pid_t awaitAnyChild(int &Status, int Options, rusage &Used) {
  return wait4(-1, &Status, Options | __WALL, &Used);
}

void setInheritedMark(uint64_t Mark) {
  rlimit Unused{Mark, RLIM_INFINITY};
  setrlimit(RLIMIT_LOCKS, &Unused);
}

void fixAddresses() {
  constexpr unsigned long Query = 0xffffffff;
  personality(personality(Query) | ADDR_NO_RANDOMIZE);
}

void execute(char **Arguments, char **Variables) {
  execvpe(Arguments[0], Arguments, Variables);
}

} // namespace ot
