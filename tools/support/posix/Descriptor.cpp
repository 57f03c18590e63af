#include "support/Descriptor.h"

#include "support/Error.h"
#include "support/posix/Calls.h"

#include <algorithm>
#include <cmath>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ot {

const char *const NullDevice = "/dev/null";

void closeDescriptor(int Number) { close(Number); }

Pipe::Pipe() {
  int Ends[2];
  if (!openPipe(Ends))
    failWithErrno("cannot make a pipe");
  Reader = Descriptor(Ends[0]);
  Writer = Descriptor(Ends[1]);
}

Descriptor openFile(const std::string &Path, Access How) {
  int Flags = How == Access::Read     ? O_RDONLY
              : How == Access::Append ? O_WRONLY | O_APPEND
                                      : O_WRONLY | O_CREAT | O_EXCL;
  return Descriptor(open(Path.c_str(), Flags | O_CLOEXEC, 0666));
}

ptrdiff_t readSome(int From, void *Bytes, size_t Size) {
  return read(From, Bytes, Size);
}

ptrdiff_t writeSome(int To, std::string_view Bytes) {
  return write(To, Bytes.data(), Bytes.size());
}

bool flushToDisk(int File) { return fsync(File) == 0; }

std::vector<bool> awaitReadable(const std::vector<int> &Pipes, double Seconds) {
  constexpr double LongestWait = 2e6;
  std::vector<pollfd> Events;
  Events.reserve(Pipes.size());
  for (int Each : Pipes)
    Events.push_back({Each, POLLIN, 0});
  poll(Events.data(), Events.size(),
       std::ceil(std::clamp(Seconds, 0.0, LongestWait) * 1000));
  std::vector<bool> Ready;
  Ready.reserve(Pipes.size());
  for (const pollfd &Each : Events)
    Ready.push_back(Each.revents);
  return Ready;
}

void seekTo(int File, uint64_t Offset) { lseek(File, Offset, SEEK_SET); }

void makeNonBlocking(int Pipe) {
  fcntl(Pipe, F_SETFL, fcntl(Pipe, F_GETFL) | O_NONBLOCK);
}

bool isTerminal(int Number) { return isatty(Number); }

uint64_t identityOf(int Number) {
  struct stat Status;
  return fstat(Number, &Status) == 0 ? Status.st_ino : 0;
}

} // namespace ot
