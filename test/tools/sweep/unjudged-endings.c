// A trial whose process never reaches the checks at its end is not clean.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: %exits 3 %overthrow sweep -- %t exec | FileCheck %s --check-prefix=EXEC
// EXEC: incomplete: 1 point not judged: the process with the failure ended unseen
// RUN: %exits 3 %overthrow sweep -- %t linger | FileCheck %s --check-prefix=LINGER
// LINGER: incomplete: 1 point not judged: the process with the failure outlived the command

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int Count, char **Words) {
  if (strcmp(Words[1], "exec") == 0) {
    void *Block = malloc(8);
    if (!Block)
      execlp("true", "true", NULL);
    free(Block);
    return 0;
  }
  int Ends[2];
  char Byte;
  pipe(Ends);
  if (fork() == 0) {
    void *Block = malloc(8);
    if (!Block) {
      write(Ends[1], "!", 1);
      sleep(30);
    }
    free(Block);
    return 0;
  }
  close(Ends[1]);
  if (read(Ends[0], &Byte, 1) == 0)
    wait(NULL);
}
