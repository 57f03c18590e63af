// Trials that use the same path and the same port each get their own.
// REQUIRES: namespaces
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program && exec < /dev/null
// RUN: for engine in fork rerun; do rm -f fixed && %overthrow sweep --engine $engine -j 2 --points all --json r.json -- ./program | FileCheck %s && grep '"workers": 2' r.json && count 20 < fixed || exit 1; done
// CHECK-NOT: one at a time
// CHECK: 20 points tried: 20 handled. No findings.

// An unprivileged user gets the same, and keeps its own id.
// RUN: rm fixed && unshare -U --map-user=1000 --map-group=1000 %overthrow sweep -j 2 --json r.json -- ./program 1000 && grep '"workers": 2' r.json

#include <assert.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Words) {
  assert(Count == 1 || getuid() == atoi(Words[1]));
  struct sockaddr_in Port = {AF_INET, htons(28731), {htonl(INADDR_LOOPBACK)}};
  int Server = socket(AF_INET, SOCK_DGRAM, 0);
  assert(bind(Server, (struct sockaddr *)&Port, sizeof Port) == 0);
  int File = open("fixed", O_WRONLY | O_CREAT | O_EXCL, 0600);
  for (int Row = 0; Row < 20; ++Row) {
    assert(write(File, "row\n", 4) == 4 &&
           lseek(File, 0, SEEK_END) == 4 * (Row + 1));
    void *Block = malloc(8);
    if (!Block)
      return 1;
    free(Block);
  }
}
