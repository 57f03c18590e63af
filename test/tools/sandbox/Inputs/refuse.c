// refuse ERRNO CALL[:FIRST_ARGUMENT]... -- COMMAND: runs the command on a system
// that lacks those calls.
#include <errno.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int Count, char **Words) {
  scmp_filter_ctx Rules = seccomp_init(SCMP_ACT_ALLOW);
  int Error = strcmp(Words[1], "EPERM") ? ENOSYS : EPERM;
  for (Words += 2; strcmp(*Words, "--"); ++Words) {
    int Call = seccomp_syscall_resolve_name(strtok(*Words, ":"));
    const char *First = strtok(NULL, ":");
    if (Call < 0 ||
        seccomp_rule_add(Rules, SCMP_ACT_ERRNO(Error), Call, First != NULL,
                         SCMP_A0(SCMP_CMP_EQ, First ? atoi(First) : 0)))
      return 125;
  }
  if (seccomp_load(Rules) == 0)
    execvp(Words[1], Words + 1);
  return 125;
}
