// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 %s -o sum && exec < /dev/null

// RUN: %exits 1 %overthrow sweep -- ./sum print | FileCheck %s --check-prefixes=OUTPUT,LINES
// OUTPUT: wrong-output: the usual exit status, with different output
// RUN: %exits 1 %overthrow sweep --compare sum.txt -- ./sum file | FileCheck %s --check-prefixes=FILE,LINES
// RUN: %exits 1 %overthrow sweep -- ./sum file | FileCheck %s --check-prefixes=FILE,LINES
// RUN: %exits 1 %overthrow sweep --no-sandbox --judge true --compare sum.txt -- ./sum file | FileCheck %s --check-prefixes=FILE,LINES
// RUN: grep 42 sum.txt
// FILE: wrong-output: the usual exit status, with {{.*}}sum.txt different
// LINES: > line 1 should be: sum 42
// LINES-NEXT: > line 1 is: sum 0

// RUN: %overthrow sweep --ignore-output -- ./sum print | FileCheck %s --check-prefix=CLEAN
// RUN: %overthrow sweep --judge true -- ./sum file | FileCheck %s --check-prefix=CLEAN
// RUN: %overthrow sweep --judge 'grep -q sum' -- ./sum print | FileCheck %s --check-prefix=CLEAN
// RUN: %overthrow sweep --judge 'grep -q 42' -- ./sum report | FileCheck %s --check-prefix=CLEAN
// RUN: %overthrow sweep -- ./sum vary | FileCheck %s --check-prefixes=VARY,CLEAN
// VARY: note: wrong output is not checked, as clean runs differ in their standard output
// CLEAN: No findings.

// RUN: %exits 1 %overthrow sweep --judge 'grep -q 42 || { echo bad sum; false; }' -- ./sum vary | FileCheck %s --check-prefixes=JUDGE,WORDS
// RUN: %exits 1 %overthrow sweep --judge 'grep -q 42' --judge-all -- ./sum report | FileCheck %s --check-prefix=JUDGE
// JUDGE: wrong-output: the judge rejects the trial
// WORDS: > bad sum

// RUN: %exits 2 %overthrow sweep --judge false -- ./sum print 2>&1 | FileCheck %s --check-prefix=REJECTS
// REJECTS: --judge rejects the clean run

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Arguments) {
  char Way = *Arguments[Count - 1];
  void *Block = malloc(1);
  int Sum = Block ? 42 : 0;
  free(Block);
  FILE *Out = Way == 'f' ? fopen("sum.txt", "w") : stdout;
  if (!Out)
    return 1;
  fprintf(Out, "sum %d\n", Sum);
  // In letters, so that no judge mistakes it for the sum.
  for (int Rest = Way == 'v' ? getpid() : 0; Rest; Rest /= 26)
    putchar('a' + Rest % 26);
  fclose(Out);
  return Way == 'r' && !Sum;
}
