// RUN: %cc %s -o %t

// RUN: %fail-none %t 4 | grep -Fx ....
// RUN: %fail-all %t 4 | grep -Fx XXXX
// RUN: env OVERTHROWER_STRATEGY=3 %t 4 | grep -Fx ....
// RUN: env OVERTHROWER_STRATEGY=1 OVERTHROWER_DELAY=2 %t 5 | grep -Fx ..XXX
// RUN: env OVERTHROWER_STRATEGY=StEp OVERTHROWER_DELAY=1000000 %t 1000002 | tr -d . | grep -Fx XX
// RUN: env OVERTHROWER_STRATEGY=2 OVERTHROWER_DELAY=1 OVERTHROWER_DURATION=2 %t 5 | grep -Fx .XX..
// RUN: env OVERTHROWER_STRATEGY=PULSE OVERTHROWER_DELAY=0 OVERTHROWER_DURATION=100 %t 102 | grep -Ex 'X{100}\.\.'
// RUN: env OVERTHROWER_STRATEGY=0 OVERTHROWER_DUTY_CYCLE=1 %t 4 | grep -Fx XXXX

// RUN: %t 500 4294967295 3 > %t.rand
// RUN: env OVERTHROWER_STRATEGY=random OVERTHROWER_SEED=4294967295 OVERTHROWER_DUTY_CYCLE=3 %t 500 | diff - %t.rand

// The printed settings reproduce a run whose settings were drawn.
// RUN: for run in 1 2 3 4 5 6 7 8; do \
// RUN:   %t 9000 > %t.drawn 2> %t.settings && \
// RUN:   env $(grep -o 'OVERTHROWER_.*' %t.settings) %t 9000 | cmp - %t.drawn || exit 1; \
// RUN: done

// RUN: env OVERTHROWER_STRATEGY=4 %t 1 2>&1 | FileCheck %s --check-prefix=STRATEGY
// STRATEGY: warning: ignoring OVERTHROWER_STRATEGY='4'
// STRATEGY: active, strategy {{random|step|pulse}}:

// RUN: env OVERTHROWER_STRATEGY=0 OVERTHROWER_SEED=4294967296 OVERTHROWER_DUTY_CYCLE=0 OVERTHROWER_VERBOSE=3 \
// RUN:   %t 1 2>&1 | FileCheck %s --check-prefix=RANDOM
// RANDOM: warning: ignoring OVERTHROWER_SEED=
// RANDOM: warning: ignoring OVERTHROWER_DUTY_CYCLE=
// RANDOM: warning: ignoring OVERTHROWER_VERBOSE=
// RANDOM: OVERTHROWER_SEED={{[0-9]+}} OVERTHROWER_DUTY_CYCLE={{[1-9]}}

// RUN: env OVERTHROWER_STRATEGY=2 OVERTHROWER_DELAY=-1 OVERTHROWER_DURATION= %t 1 2>&1 | FileCheck %s --check-prefix=PULSE
// PULSE: warning: ignoring OVERTHROWER_DELAY='-1'
// PULSE: warning: ignoring OVERTHROWER_DURATION=''
// PULSE: OVERTHROWER_DELAY={{[0-9]?[0-9]?[0-9]|1000}} OVERTHROWER_DURATION={{([1-9][0-9]?|100)$}}

// RUN: env OVERTHROWER_STRATEGY=1 OVERTHROWER_DELAY=1 OVERTHROWER_VERBOSE=1 %t 2 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILED --implicit-check-not=passes:
// RUN: env OVERTHROWER_STRATEGY=1 OVERTHROWER_DELAY=1 OVERTHROWER_VERBOSE=2 %t 2 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=PASSED,FAILED
// PASSED: allocation 1 passes: malloc(1)
// PASSED-NEXT: #0 mallocFails
// FAILED: allocation 2 fails: malloc(1) in mallocFails {{.*}}expect.h:
// FAILED-NEXT: #0 mallocFails
// FAILED-NEXT: #1 main

// RUN: %fail-none OVERTHROWER_SELF_OVERTHROW= %t 1000 | tr -cd X | wc -c | grep -Ex '[45][0-9][0-9]'

#include "Inputs/expect.h"

// With a count, prints which calls fail. With a seed and a duty cycle as well,
// prints which ones should, according to the C library.
int main(int Argc, char **Argv) {
  int Count = atoi(Argv[1]);
  if (Argc == 4) {
    srand(strtoul(Argv[2], NULL, 10));
    while (Count--)
      putchar(rand() % atoi(Argv[3]) ? '.' : 'X');
    putchar('\n');
    return 0;
  }
  srand(7);
  int FirstDraw = rand();
  srand(7);
  EXPECT(!mallocFails());
  activateOverthrower();
  while (Count--)
    putchar(mallocFails() ? 'X' : '.');
  putchar('\n');
  EXPECT(deactivateOverthrower() == 0);
  EXPECT(!mallocFails());
  EXPECT(rand() == FirstDraw);
}
