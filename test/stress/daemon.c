// As a daemon does, the program closes every descriptor, clears its
// environment, changes folder and takes over every signal.
// RUN: %every-way %t %cc %s
// RUN: cd $(dirname %t) && %exits 1 %overthrow sweep -- ./%basename_t.tmp bug < /dev/null | FileCheck %s
// CHECK: leak: 77 bytes
// CHECK: allocateTwice {{.*}}stress.h:

#define _GNU_SOURCE
#include "Inputs/stress.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

static void onSignal(int Signal) { _exit(Signal); }

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  closefrom(0);
  EXPECT(clearenv() == 0 && chdir("/") == 0);
  static char Stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = Stack, .ss_size = sizeof Stack}, NULL);
  for (int Signal = 1; Signal < NSIG; ++Signal)
    signal(Signal, onSignal);
  sigset_t All;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, NULL);
  churn(1);
  // The runtime has taken none of the numbers that are free again.
  for (int Expected = 0; Expected < 8; ++Expected)
    EXPECT(open("/dev/null", O_RDONLY) == Expected);
  closefrom(0);
  allocateTwice();
  end();
}
