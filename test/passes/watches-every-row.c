// Each function as the C library declares it gets one hook call.
// RUN: %front-end %s | %instrument | grep -c 'call void @__ot_watch(' > %t
// RUN: grep -c '^OT_WATCH(' %{source}/include/overthrow/watched.def | diff - %t

#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

void everyRow(void *P, int I) {
  open(P, I), openat(I, P, I, I), creat(P, I), dup(I), socket(I, I, I);
  accept(I, P, P), accept4(I, P, P, I), shm_open(P, I, I), memfd_create(P, I);
  mkstemp(P), mkstemps(P, I), mkostemp(P, I), mkostemps(P, I, I);
  eventfd(I, I), epoll_create(I), epoll_create1(I), timerfd_create(I, I);
  inotify_init(), inotify_init1(I);
  pipe(P), pipe2(P, I), socketpair(I, I, I, P);
  fopen(P, P), fdopen(I, P), tmpfile(), popen(P, P), fmemopen(P, I, P);
  open_memstream(P, P), opendir(P), fdopendir(I);
  close(I), fclose(P), pclose(P), closedir(P);
  pthread_mutex_lock(P), pthread_mutex_trylock(P), pthread_mutex_unlock(P);
  pthread_mutex_timedlock(P, P), pthread_mutex_clocklock(P, I, P);
  mtx_lock(P), mtx_trylock(P), mtx_timedlock(P, P), mtx_unlock(P);
}
