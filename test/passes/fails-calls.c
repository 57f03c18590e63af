// RUN: %clang -c -I%{source}/include %S/Inputs/print-intercepted.c -o %t.o
// RUN: %clang -fpass-plugin=%plugin -g %s %t.o -o %t && %t | FileCheck %s
// RUN: %clang -fpass-plugin=%plugin -g -O2 -D_FORTIFY_SOURCE=2 %s %t.o -o %t && %t | FileCheck %s
// RUN: %clang -fpass-plugin=%plugin -g -O2 -D_FORTIFY_SOURCE=3 -D_FILE_OFFSET_BITS=64 %s %t.o -o %t && %t | FileCheck %s

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

extern char __ot_watching;
extern int Fails;
extern long Given, Lowered;

#define SHOW(Value) dprintf(1, "= %ld\n", (long)(Value))

int main(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  char Text[8];
  volatile size_t Size = 6;
  int Pipe[2];

  // A call that fails is not made, and so not watched.
  // CHECK: {{^}}open ipii ptr 64 384 at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = -1
  SHOW(open("", O_CREAT, 0600));
  // CHECK-NEXT: recv iipii -5 ptr 6 2 at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = -1
  SHOW(recv(-5, Text, Size, MSG_PEEK));
  // CHECK-NEXT: fprintf ippid ptr ptr -3 1.5 at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = -1
  SHOW(fprintf(stdout, "%d %f", -3, 1.5f));
  Given = 0;
  // CHECK-NEXT: fread ipiip ptr 1 6 ptr at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = 0
  SHOW(fread(Text, 1, Size, stdin));
  // CHECK-NEXT: fgets ppip ptr 6 ptr at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = 0
  SHOW(fgets(Text, Size, stdin));

  Fails = 0;
  // CHECK-NEXT: pipe ip ptr
  // CHECK-NEXT: watched
  // CHECK-NEXT: = 0
  SHOW(pipe(Pipe));
  Lowered = 4;
  // CHECK-NEXT: write iipi [[#]] ptr 6
  // CHECK-NEXT: = 4
  SHOW(write(Pipe[1], "abcdef", 6));
  Lowered = 1;
  // CHECK-NEXT: read iipi [[#]] ptr 6 at fails-calls.c:[[#@LINE+2]]:
  // CHECK-NEXT: = 1
  SHOW(read(Pipe[0], Text, Size));

  __ot_watching = 0;
  // CHECK-NEXT: = 3
  SHOW(read(Pipe[0], Text, Size));
}
