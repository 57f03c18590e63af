#include "supervisor/Pipes.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <climits>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ot {

/// As much as an ordinary user may ask for.
constexpr int MaxPipeSize = 1 << 20;

InputSource peekAtInput(pid_t Process, std::optional<MemoryFile> &Copy) {
  std::string Path = fmt::format("/proc/{}/fd/0", Process);
  struct stat Status;
  if (stat(Path.c_str(), &Status) != 0 || S_ISCHR(Status.st_mode))
    return {};
  if (S_ISREG(Status.st_mode)) {
    std::string Facts =
        readFile(fmt::format("/proc/{}/fdinfo/0", Process)).value_or("");
    return {Path, labelledNumber(Facts, "pos:").value_or(0)};
  }
  InputSource Source{Copy.emplace("overthrow-input").path(), 0, true};
  Descriptor Theirs(S_ISFIFO(Status.st_mode)
                        ? open(Path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                        : -1);
  if (!Theirs)
    return Source;
  Pipe Ours;
  for (int Each : {Theirs.get(), Ours.Writer.get()})
    fcntl(Each, F_SETPIPE_SZ, MaxPipeSize);
  pollfd State{Theirs.get(), POLLIN, 0};
  Source.IsEndless = poll(&State, 1, 0) <= 0 || !(State.revents & POLLHUP);
  tee(Theirs.get(), Ours.Writer.get(), MaxPipeSize, SPLICE_F_NONBLOCK);
  Ours.Writer.reset();
  if (!writeAll(Copy->descriptor(),
                readUpTo(Ours.Reader.get(), SIZE_MAX).value_or("")))
    failWithErrno("cannot keep a test's standard input");
  return Source;
}

Descriptor endlessPipe(const std::string &Bytes) {
  Pipe Ends;
  if (Bytes.size() > PIPE_BUF)
    fcntl(Ends.Writer.get(), F_SETPIPE_SZ, Bytes.size());
  makeNonBlocking(Ends.Writer.get());
  // A reader that is a writer too never sees the end.
  Descriptor Both(
      open(fmt::format("/proc/self/fd/{}", Ends.Reader.get()).c_str(),
           O_RDWR | O_CLOEXEC));
  if (!Both || !writeAll(Ends.Writer.get(), Bytes))
    failWithErrno("cannot give a test its standard input");
  return Both;
}

} // namespace ot
