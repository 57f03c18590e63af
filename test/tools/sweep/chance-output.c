// The output differs in the first trial and in its first rerun, and in no clean
// run. That is not the failure's doing.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program
// RUN: mkfifo letters && exec 5<> letters < /dev/null && printf aabaaabaaaaaaaaaaaaa >&5
// RUN: %overthrow sweep --engine rerun -- ./program | FileCheck %s
// CHECK: note: a rerun did not confirm this trial's wrong-output
// CHECK: 1 point tried: 1 handled. No findings.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  char Letter = '?';
  read(open("letters", O_RDONLY | O_NONBLOCK), &Letter, 1);
  free(malloc(1));
  printf("%c\n", Letter);
}
