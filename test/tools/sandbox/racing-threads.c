// One thread removes each file while another rewrites it.
// RUN: rm -rf %t && mkdir -p %t/home && cd %t/home && %cc -O0 -pthread %s -o ../program
// RUN: for name in $(seq 0 99); do echo $name > $name; done && %tree . > ../before
// RUN: %overthrow sweep -- ../program < /dev/null | grep '1 point tried: 1 handled'
// RUN: %tree . | diff ../before -

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_barrier_t Together;

static void *work(void *Removes) {
  for (int Number = 0; Number < 100; ++Number) {
    char Name[8];
    snprintf(Name, sizeof Name, "%d", Number);
    pthread_barrier_wait(&Together);
    Removes ? unlink(Name) : close(creat(Name, 0600));
  }
  return NULL;
}

int main(void) {
  void *Block = malloc(8);
  free(Block);
  if (Block)
    return 0;
  pthread_t Other;
  pthread_barrier_init(&Together, NULL, 2);
  pthread_create(&Other, NULL, work, &Other);
  work(NULL);
  return !pthread_join(Other, NULL);
}
