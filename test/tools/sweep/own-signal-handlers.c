// A crash stays a crash when the program's handler exits, aborts or raises it
// again, even under a script. A fault that the handler mends is none.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: for way in exit abort raise; do %exits 1 %overthrow sweep -- sh -c "%t $way; true" | FileCheck %s; done
// RUN: %overthrow sweep -- %t mend
// RUN: %exits 3 %overthrow sweep -- %t kill | FileCheck %s --check-prefix=KILL
// KILL: 1 point not judged: the trial was ended by SIGKILL

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static char Way;
static _Alignas(4096) char Guarded[4096];

static void onCrash(int Signal) {
  if (Way == 'e')
    _exit(9);
  if (Way == 'a')
    abort();
  if (Way == 'm') {
    mprotect(Guarded, sizeof Guarded, PROT_READ | PROT_WRITE);
    return;
  }
  signal(Signal, SIG_DFL);
  raise(Signal);
}

int main(int Count, char **Arguments) {
  Way = *Arguments[Count - 1];
  signal(SIGSEGV, onCrash);
  mprotect(Guarded, sizeof Guarded, PROT_NONE);
  char *Block = malloc(1);
  if (!Block && Way == 'k')
    raise(SIGKILL);
  // CHECK: crash: null pointer dereference
  // CHECK: it crashes in main {{.*}}own-signal-handlers.c:[[@LINE+1]]
  *(volatile char *)(Way == 'm' ? Guarded : Block) = 1;
  free(Block);
  return 0;
}
