// RUN: %cc %s -o %t
// RUN: echo in | %exits 7 env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=0 %overthrow run -- %t 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: {{^}}i ......{{$}}
// RUN: %exits 7 %overthrow run --strategy Step --delay 2 -- %t < /dev/null 2>&1 | FileCheck %s --check-prefix=STEP
// STEP: running with --strategy step --delay 2
// STEP: ..xxxx
// RUN: %exits 7 %overthrow run --delay 1 --duration 2 -- %t < /dev/null | FileCheck %s --check-prefix=PULSE
// PULSE: .xx...
// RUN: %exits 1 %overthrow run -- %t leak < /dev/null 2>&1 | FileCheck %s --check-prefix=LEAK
// RUN: %exits 1 %overthrow run --delay 6 -- %t crash < /dev/null 2>&1 | FileCheck %s --check-prefix=CRASH

#include <stdio.h>
#include <stdlib.h>

int main(int Count, char **Arguments) {
  int Letter = getchar();
  printf("%c ", Letter == EOF ? '-' : Letter);
  for (int I = 0; I < 6; I++) {
    void *Block = malloc(8);
    putchar(Block ? '.' : 'x');
    free(Block);
  }
  puts("");
  // LEAK: leak: 9 bytes in 1 block
  // LEAK-NEXT: strategies.c:[[@LINE+4]]
  // CRASH: crash: null pointer dereference
  // CRASH-NEXT: when malloc(9) fails in main {{.*}}strategies.c:[[@LINE+2]]
  if (Count > 1)
    *(char *)malloc(9) = *Arguments[1];
  return 7;
}
