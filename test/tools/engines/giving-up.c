// Every copy but the last is stopped at a socket. Auto gives up on the way, and
// fork goes on to the last.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program && exec < /dev/null
// RUN: %overthrow sweep -j1 --points all --failures once -- ./program | FileCheck %s --check-prefix=AUTO
// RUN: %overthrow sweep -j1 --points all --failures once --engine fork -- ./program | FileCheck %s --check-prefix=FORK
// AUTO: fork engine ran 0 trials, and the rerun engine 41, {{.*}}as forking had stopped paying
// FORK: fork engine ran 1 trial, and the rerun engine 40, as the copy was about to wait or to act outside itself.

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

int main(void) {
  for (int i = 0; i < 40; ++i) {
    void *block = malloc(8);
    if (!block)
      usleep(10000); // Makes a stopped copy dearer than a clean run.
    free(block);
  }
  close(socket(AF_UNIX, SOCK_STREAM, 0));
  free(malloc(8));
  return 0;
}
