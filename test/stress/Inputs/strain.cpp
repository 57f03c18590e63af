// strain MODE: does something extreme, and then has one leak on an error path.
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <unistd.h>

#define OPAQUE __attribute__((noinline))

static OPAQUE void touch() {
  if (void *volatile Block = malloc(40))
    free(Block);
}

static OPAQUE int pair() {
  void *volatile First = malloc(8);
  if (!First)
    return 1;
  void *volatile Second = malloc(16);
  if (!Second)
    return 1;
  free(First);
  free(Second);
  return 0;
}

struct AllocatesAtEnd {
  ~AllocatesAtEnd() { touch(); }
};

static pthread_barrier_t Together;

static void *work(void *) {
  static thread_local AllocatesAtEnd Late;
  static pthread_key_t Key = [] {
    pthread_key_t Made;
    pthread_key_create(&Made, [](void *) { touch(); });
    return Made;
  }();
  pthread_setspecific(Key, &Late);
  pthread_barrier_wait(&Together);
  touch();
  return nullptr;
}

static void startThreads() {
  pthread_t All[256];
  pthread_barrier_init(&Together, nullptr, 256);
  for (pthread_t &Each : All)
    if (pthread_create(&Each, nullptr, work, nullptr))
      abort();
  for (pthread_t Each : All)
    pthread_join(Each, nullptr);
}

static OPAQUE void descend(int Left) {
  volatile char Local[8];
  Local[Left % 7] = 0;
  if (Left % 25000 == 0)
    touch();
  if (Left)
    descend(Left - 1);
}

static void **Newest;

static void keepBlocks() {
  for (int Left = 10000000; Left; --Left)
    if (void **Next = static_cast<void **>(malloc(sizeof *Next))) {
      *Next = Newest;
      Newest = Next;
    }
}

int main(int, char **Words) {
  static AllocatesAtEnd AfterExit;
  if (!strcmp(Words[1], "threads"))
    startThreads();
  if (!strcmp(Words[1], "recursion"))
    descend(100000);
  if (!strcmp(Words[1], "blocks"))
    keepBlocks();
  if (!strcmp(Words[1], "daemon")) {
    closefrom(0);
    clearenv();
    if (chdir("/"))
      abort();
  }
  return pair();
}
