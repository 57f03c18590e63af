#include "support/Subprocess.h"

#include "support/Error.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ot {

pid_t startHelper(const Helper &Program) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int Number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (int From = Program.Streams[Number]; From == NoStream)
      posix_spawn_file_actions_addopen(&Actions, Number, "/dev/null", O_RDWR,
                                       0);
    else if (From != Number)
      posix_spawn_file_actions_adddup2(&Actions, From, Number);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  if (Program.HasOwnGroup)
    posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  pid_t Child = 0;
  int Error = posix_spawnp(&Child, Program.Command[0].c_str(), &Actions,
                           &Attributes, nullTerminated(Program.Command).data(),
                           nullTerminated(Program.Variables.entries()).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  if (errno = Error; Error)
    failWithErrno("cannot run {}", Program.Command[0]);
  return Child;
}

int awaitChild(pid_t Child) {
  int Status = -1;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR) {
  }
  return Status;
}

} // namespace ot
