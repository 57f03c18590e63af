// A System V object that a trial leaves is removed, so the next can make it anew.
// RUN: %cc -O0 %s -o %t && exec < /dev/null && for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --failures once --engine $engine -- %t | grep '3 points tried: 1 recovered, 2 faulty' || exit 1; \
// RUN: done
// RUN: %t

#include <stdlib.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

int main(int Argc, char **Argv) {
  key_t Key = ftok(Argv[0], 1);
  int Flags = IPC_CREAT | IPC_EXCL | 0600;
  int Queue = msgget(Key, Flags), Semaphores = semget(Key, 1, Flags),
      Segment = shmget(Key, 4096, Flags);
  if (Queue < 0 || Semaphores < 0 || Segment < 0)
    abort();
  free(malloc(1));
  char *First = malloc(2);
  *First = 0;
  char *Second = malloc(3);
  *Second = 0;
  free(First), free(Second);
  return msgctl(Queue, IPC_RMID, NULL) | semctl(Semaphores, 0, IPC_RMID) |
         shmctl(Segment, IPC_RMID, NULL);
}
