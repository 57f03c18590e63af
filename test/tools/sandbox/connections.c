// A trial reaches the clean run's server and the command's own, and no other.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: %python %S/Inputs/servers.py %overthrow sweep -- %t | FileCheck %s
// CHECK: overthrow: warning: the command talks to 127.0.0.1:[[#USUAL:]], and
// CHECK-NOT: warning
// CHECK: note: a trial was kept from 127.0.0.1:
// CHECK: 1 handled. No findings.
// CHECK: usual server: called
// CHECK: other server: never called

#include <assert.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

static struct sockaddr_in Address = {AF_INET};

static int call(in_port_t Port) {
  Address.sin_port = Port;
  int Socket = socket(AF_INET, SOCK_STREAM, 0);
  int Result = connect(Socket, (struct sockaddr *)&Address, sizeof Address);
  close(Socket);
  return Result;
}

int main(int Count, char **Words) {
  Address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t Size = sizeof Address;
  int Own = socket(AF_INET, SOCK_STREAM, 0);
  assert(!bind(Own, (struct sockaddr *)&Address, Size) && !listen(Own, 1));
  getsockname(Own, (struct sockaddr *)&Address, &Size);
  void *Block = malloc(8);
  assert(call(Address.sin_port) == 0 && call(htons(atoi(Words[1]))) == 0);
  if (!Block)
    assert(call(htons(atoi(Words[2]))) != 0);
  free(Block);
  return !Block;
}
