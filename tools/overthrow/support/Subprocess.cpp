#include "support/Subprocess.h"

#include "support/Descriptor.h"
#include "support/Environment.h"
#include "support/Error.h"
#include "support/System.h"
#include "support/Text.h"

#include <fcntl.h>
#include <future>
#include <spawn.h>
#include <sys/wait.h>

namespace ot {

static std::string readToEnd(int From) {
  std::string All;
  char Buffer[65536];
  for (ssize_t Got; (Got = read(From, Buffer, sizeof Buffer)) != 0;)
    if (Got > 0)
      All.append(Buffer, Got);
    else if (errno != EINTR)
      break;
  return All;
}

Printed runHelper(const std::vector<std::string> &Command) {
  Pipe Out, Err;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&Actions, Out.Writer.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Err.Writer.get(), STDERR_FILENO);
  pid_t Child = 0;
  int Error = posix_spawnp(&Child, Command[0].c_str(), &Actions, nullptr,
                           nullTerminated(Command).data(), ownVariables());
  posix_spawn_file_actions_destroy(&Actions);
  if (errno = Error; Error)
    failWithErrno("cannot run {}", Command[0]);
  Out.Writer = Descriptor();
  Err.Writer = Descriptor();
  auto Errors = std::async(std::launch::async, readToEnd, Err.Reader.get());
  std::string Output = readToEnd(Out.Reader.get()), Said = Errors.get();
  int Status = -1;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR) {
  }
  return {Status == 0, std::move(Output),
          printable(split(trim(Said), '\n')[0])};
}

} // namespace ot
