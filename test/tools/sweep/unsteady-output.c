// The program prints the next letter from a pipe. The first two clean runs agree
// and later ones do not, so the trial's different letter is no finding.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program
// RUN: mkfifo letters && exec 5<> letters < /dev/null && printf aabbbbbbbb >&5
// RUN: %overthrow sweep --engine rerun --json r.json -- ./program | FileCheck %s
// CHECK: note: wrong output is not checked, as clean runs differ in their standard output
// CHECK: 1 point tried: 1 handled. No findings.
// RUN: grep '"state": "handled"' r.json

// An argument that varies makes the clean runs start again, with their notes.
// RUN: %overthrow sweep --no-sandbox -- sh -c './program fail $$' | FileCheck %s --check-prefix=AGAIN
// AGAIN: note: the clean run's status is 1

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Words) {
  char Letter = '?';
  free(malloc(8));
  if (Count > 1)
    return 1;
  read(open("letters", O_RDONLY), &Letter, 1);
  putchar(Letter);
}
