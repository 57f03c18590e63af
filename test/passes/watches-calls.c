// A stand-in for the runtime prints what it is told.
// RUN: %clang -c -I%{source}/include %S/Inputs/print-watched.c -o %t.o
// RUN: %clang -fpass-plugin=%plugin -g %s %t.o -o %t && %t | FileCheck %s
// RUN: %clang -fpass-plugin=%plugin -g -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 %s %t.o -o %t && %t | FileCheck %s

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

extern char __ot_watching;

int main(void) {
  int Pair[2];
  pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
  // CHECK-NOT: close
  // CHECK: pair [[PAIR:[0-9]+]] mutex [[MUTEX:[0-9]+]]
  close(-1);
  printf("pair %ld mutex %ld\n", (long)Pair, (long)&Mutex);
  __ot_watching = 1;

  // CHECK-NEXT: open 0 -1 {{.*}}watches-calls.c:[[#@LINE+1]]:3 main
  open("", O_RDONLY);
  // CHECK-NEXT: close -1 0
  close(-1);
  // CHECK-NEXT: socketpair [[PAIR]] 0
  socketpair(AF_UNIX, SOCK_STREAM, 0, Pair);
  // CHECK-NEXT: fdopen {{[0-9]+}} [[STREAM:[0-9]+]]
  // CHECK-NEXT: fclose [[STREAM]] 0
  fclose(fdopen(Pair[0], "r"));
  // CHECK-NEXT: tmpfile 0 {{[1-9]}}
  tmpfile();
  // CHECK-NEXT: pthread_mutex_lock [[MUTEX]] 0
  pthread_mutex_lock(&Mutex);
  // CHECK-NEXT: pthread_mutex_trylock [[MUTEX]] {{[1-9]}}
  pthread_mutex_trylock(&Mutex);
  // CHECK-NEXT: pthread_mutex_unlock [[MUTEX]] 0
  return pthread_mutex_unlock(&Mutex);
}
