// The error path crashes only the first time, when the pipe has a byte for it.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 %s -o once && mkfifo tokens && exec 5<> tokens && printf a >&5
// RUN: %exits 3 %overthrow sweep -- ./once < /dev/null | FileCheck %s
// CHECK: note: a rerun did not confirm this trial's crash (null pointer dereference{{.*}} replay
// CHECK: incomplete: 1 point not judged: a rerun did not show the trial's fault again

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  int Tokens = open("tokens", O_RDONLY | O_NONBLOCK);
  char Token, *Block = malloc(1);
  if (!Block && read(Tokens, &Token, 1) != 1)
    return 1;
  *(volatile char *)Block = 1;
  free(Block);
}
