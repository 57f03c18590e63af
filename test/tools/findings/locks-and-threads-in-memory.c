// RUN: %cc -O1 -pthread %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t freed | grep '^lock-held'

// A slot that another function was to give back is not held by mistake.
// RUN: %overthrow sweep -- %t queue | grep 'No findings'

// The handle is a copy of the one that pthread_create wrote.
// RUN: %overthrow sweep -- %t kept | grep 'No findings'

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

static int allocates(void) {
  void *Block = malloc(1);
  free(Block);
  return Block != NULL;
}

static int underLock(pthread_mutex_t *Lock) {
  pthread_mutex_lock(Lock);
  return !allocates() || pthread_mutex_unlock(Lock);
}

static int freesLock(void) {
  pthread_mutex_t *Lock = malloc(sizeof *Lock);
  if (!Lock)
    return 1;
  pthread_mutex_init(Lock, NULL);
  int Status = underLock(Lock);
  free(Lock);
  return Status;
}

static sem_t Slots;
static int put(void) { return sem_wait(&Slots); }
static int drain(void) { return !allocates() || sem_post(&Slots); }

static pthread_t Worker;
static void *work(void *Nothing) { return Nothing; }

static pthread_t spawn(void) {
  pthread_t Thread;
  pthread_create(&Thread, NULL, work, NULL);
  return Thread;
}

static int serve(void) {
  Worker = spawn();
  return !allocates() || pthread_join(Worker, NULL);
}

int main(int Count, char **Words) {
  sem_init(&Slots, 0, 1);
  char Way = Words[Count - 1][0];
  return Way == 'f' ? freesLock() : Way == 'q' ? put() || drain() : serve();
}
