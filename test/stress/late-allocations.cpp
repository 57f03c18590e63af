// Allocations in every kind of destructor and exit handler, while a detached
// thread goes on allocating. The bug is in the last round of a key's destructor.
// How often that thread allocates is chance, so it has no points.
// RUN: env SWEEP_OPTIONS='--skip function:outliveMain' %every-way %t %cxx %s

#include "Inputs/stress.h"
#include <climits>
#include <pthread.h>

struct Churner {
  ~Churner() { churn(Size); }
  size_t Size = 1;
};

// ThreadSanitizer has let go of a thread by the very last.
constexpr size_t LastRound =
    PTHREAD_DESTRUCTOR_ITERATIONS - __has_feature(thread_sanitizer);

static Churner Global;
static thread_local Churner Local;
static pthread_key_t Key;
static pthread_barrier_t Both;

static void destroyKey(void *Value) {
  auto Round = reinterpret_cast<size_t>(Value);
  churn(Round);
  if (Round == LastRound)
    allocateTwice();
  else
    pthread_setspecific(Key, reinterpret_cast<void *>(Round + 1));
}

static void *finish(void *) {
  Local.Size = 2;
  pthread_setspecific(Key, reinterpret_cast<void *>(1));
  return nullptr;
}

static void *outliveMain(void *) {
  for (bool IsFirst = true;; IsFirst = false) {
    churn(3);
    if (IsFirst)
      pthread_barrier_wait(&Both);
  }
}

__attribute__((destructor)) static void last() { churn(4); }

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  pthread_t Thread;
  pthread_key_create(&Key, destroyKey);
  EXPECT(pthread_create(&Thread, nullptr, finish, nullptr) == 0);
  pthread_join(Thread, nullptr);
  end();
  pthread_barrier_init(&Both, nullptr, 2);
  EXPECT(pthread_create(&Thread, nullptr, outliveMain, nullptr) == 0);
  pthread_detach(Thread);
  pthread_barrier_wait(&Both);
  Local.Size = 5;
  atexit([] { churn(6); });
  exit(0);
}
