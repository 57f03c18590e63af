// RUN: rm -rf %t && mkdir %t && cd %t && %cxx -std=c++17 -O1 -pthread %s -o locks && exec < /dev/null
// RUN: %exits 1 %overthrow sweep --verbose -- ./locks > kept
// RUN: grep -c '^lock-held' kept | grep -x 13
// RUN: FileCheck %s --input-file kept
// CHECK-DAG: a read-write lock is still locked
// CHECK-DAG: a spin lock is still locked
// CHECK-DAG: a semaphore is still locked
// CHECK-DAG: a file lock is still locked
// CHECK-DAG: a mutex is still locked
// CHECK: 13 findings.

// The second call waits, and the hang is put down to the first.
// RUN: for way in read spin semaphore flock shared_mutex; do %exits 1 %overthrow sweep --timeout 0.3 -- ./locks $way | FileCheck %s --check-prefix=HANG || exit 1; done
// HANG: hang: a thread waits for a {{.*}} that is never unlocked
// HANG: was locked in

// A semaphore that is a signal is never posted by its taker.
// RUN: %overthrow sweep -- ./locks signal | grep 'No findings'

#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <pthread.h>
#include <semaphore.h>
#include <shared_mutex>
#include <sys/file.h>
#include <threads.h>
#include <unistd.h>

static const char *Only;

#define WAY(Name, Lock, Unlock)                                                \
  for (int Turn = 0; Turn < (!Only ? 1 : strcmp(Only, Name) ? 0 : 2); ++Turn)  \
  [&] {                                                                        \
    Lock;                                                                      \
    void *Block = malloc(1);                                                   \
    if (!Block)                                                                \
      return;                                                                  \
    free(Block);                                                               \
    Unlock;                                                                    \
  }()

static pthread_rwlock_t Read, Write, Tried, Timed;
static pthread_spinlock_t Spin;
static sem_t Semaphore, Signal;
static mtx_t Plain;
static std::recursive_mutex Recursive;
static std::timed_mutex WithTime;
static std::shared_mutex Shared;

int main(int Count, char **Words) {
  Only = Count > 1 ? Words[1] : nullptr;
  pthread_spin_init(&Spin, 0);
  sem_init(&Semaphore, 0, 1);
  sem_init(&Signal, 0, 1);
  mtx_init(&Plain, mtx_plain);
  int Files[] = {open("a", O_RDWR | O_CREAT, 0600), open("a", O_RDWR),
                 open("b", O_RDWR | O_CREAT, 0600),
                 open("c", O_RDWR | O_CREAT, 0600)};
  timespec Late{time(nullptr) + 100, 0};
  struct flock Take = {F_WRLCK}, Give = {F_UNLCK};
  WAY("read",
      Turn ? pthread_rwlock_wrlock(&Read) : pthread_rwlock_rdlock(&Read),
      pthread_rwlock_unlock(&Read));
  WAY("write", pthread_rwlock_wrlock(&Write), pthread_rwlock_unlock(&Write));
  WAY("try", pthread_rwlock_trywrlock(&Tried), pthread_rwlock_unlock(&Tried));
  WAY("timed", pthread_rwlock_timedrdlock(&Timed, &Late),
      pthread_rwlock_unlock(&Timed));
  WAY("spin", pthread_spin_lock(&Spin), pthread_spin_unlock(&Spin));
  WAY("semaphore", sem_wait(&Semaphore), sem_post(&Semaphore));
  WAY("mtx", mtx_lock(&Plain), mtx_unlock(&Plain));
  WAY("recursive", Recursive.lock(), Recursive.unlock());
  WAY("timed_mutex", (void)WithTime.try_lock_for(std::chrono::seconds(9)),
      WithTime.unlock());
  WAY("shared_mutex", Turn ? Shared.lock() : Shared.lock_shared(),
      Turn ? Shared.unlock() : Shared.unlock_shared());
  WAY("flock", flock(Files[Turn], LOCK_EX), flock(Files[Turn], LOCK_UN));
  WAY("lockf", (void)!lockf(Files[2], F_LOCK, 0),
      (void)!lockf(Files[2], F_ULOCK, 0));
  WAY("fcntl", fcntl(Files[3], F_SETLKW, &Take),
      fcntl(Files[3], F_SETLK, &Give));
  void *Block = malloc(1);
  if (!Block)
    sem_wait(&Signal);
  free(Block);
}
