// Each function as the C library declares it gets one hook call.
// RUN: %front-end %s | %instrument | grep -Ec 'call void @__ot_watch(_arguments)?\(' > %t
// RUN: grep -c '^OT_WATCH(' %{source}/include/overthrow/watched.def | diff - %t

#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

void lockOfLibcxx(void *) __asm__("_ZNSt3__15mutex4lockEv");
void unlockOfLibcxx(void *) __asm__("_ZNSt3__15mutex6unlockEv");
void timedLockOfLibcxx(void *) __asm__("_ZNSt3__111timed_mutex4lockEv");
void timedUnlockOfLibcxx(void *) __asm__("_ZNSt3__111timed_mutex6unlockEv");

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
  pthread_rwlock_rdlock(P), pthread_rwlock_tryrdlock(P);
  pthread_rwlock_timedrdlock(P, P), pthread_rwlock_clockrdlock(P, I, P);
  pthread_rwlock_wrlock(P), pthread_rwlock_trywrlock(P);
  pthread_rwlock_timedwrlock(P, P), pthread_rwlock_clockwrlock(P, I, P);
  pthread_rwlock_unlock(P);
  pthread_spin_lock(P), pthread_spin_trylock(P), pthread_spin_unlock(P);
  sem_wait(P), sem_trywait(P), sem_timedwait(P, P), sem_clockwait(P, I, P);
  sem_post(P), flockfile(P), ftrylockfile(P), funlockfile(P);
  lockOfLibcxx(P), unlockOfLibcxx(P), timedLockOfLibcxx(P),
      timedUnlockOfLibcxx(P);
  flock(I, I), lockf(I, I, I), fcntl(I, I, P), freopen(P, P, P);
  pthread_create(P, P, P, P), pthread_join(I, P), pthread_detach(I);
  pthread_timedjoin_np(I, P, P), pthread_tryjoin_np(I, P);
  thrd_create(P, P, P), thrd_join(I, P), thrd_detach(I);
}
