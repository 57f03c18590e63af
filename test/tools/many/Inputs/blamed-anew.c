// Bugs that the first release put down to other lines. Do not move them.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct Shared {
  int Count;
};

static int fails(void) {
  void *Block = malloc(1);
  free(Block);
  return !Block;
}

static void release(struct Shared *Object) {
  if (--Object->Count == 0)
    free(Object);
}

static int first(struct Shared *Object) {
  ++Object->Count;
  return fails() ? 1 : (release(Object), 0);
}

static int second(struct Shared *Object) {
  ++Object->Count;
  return fails() ? 1 : (release(Object), 0);
}

static int share(void) {
  struct Shared *Object = malloc(sizeof *Object);
  if (!Object)
    return 1;
  Object->Count = 1;
  int Failed = first(Object) || second(Object);
  release(Object);
  return Failed;
}

static int overrun(void) {
  char *Text = malloc(16), **Next = malloc(8);
  if (!Text || !Next)
    return free(Text), free(Next), 1;
  *Next = NULL;
  Text = realloc(Text, 1000) ?: Text;
  memset(Text, 1, 1000);
  free(*Next), free(Next), free(Text);
  return 0;
}

static pthread_rwlock_t Lock;

static int locked(void) {
  pthread_rwlock_rdlock(&Lock);
  if (fails())
    return 1;
  return pthread_rwlock_unlock(&Lock);
}

int main(void) {
  int Failed = locked();
  pthread_rwlock_wrlock(&Lock);
  return Failed || share() || overrun();
}
