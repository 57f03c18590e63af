// In a shared pass the original goes on while a point's copies run. Neither may
// see what the other does meanwhile. A copy sleeps to let the original get ahead.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && echo abcd > input && exec < /dev/null
// RUN: for way in offsets closes output clock signals writes; do %python %S/Inputs/agree.py -j2 -- ./program $way || exit 1; done | FileCheck %s
// CHECK: offsets: fork=3 rerun=0 reasons=[] findings=[]
// CHECK: closes: fork=2 rerun=0 reasons=[] findings=[descriptor-leak descriptor-leak]
// CHECK: output: fork=3 rerun=0 reasons=[] findings=[wrong-output wrong-output]
// CHECK: clock: fork=3 rerun=0 reasons=[] findings=[]
// CHECK: signals: fork=2 rerun=0 reasons=[] findings=[]
// CHECK: writes: fork=1 rerun=1 reasons=[the copy was about to make a change that only a fresh process may] findings=[]
// RUN: not test -e written

#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static inline __attribute__((always_inline)) int fails(void) {
  void *Block = malloc(8);
  if (!Block)
    usleep(50000);
  free(Block);
  return !Block;
}

static int offsets(void) {
  int One = open("input", O_RDONLY), Twin = dup(One),
      Other = open("input", O_RDONLY);
  char Text[5] = "";
  read(One, Text, 1);
  // The persistent copy reads the same bytes after the single one has.
  fails();
  read(Twin, Text + 1, 1);
  read(One, Text + 2, 1);
  read(Other, Text + 3, 1);
  assert(strcmp(Text, "abca") == 0);
  return fails();
}

static int closes(void) {
  int Pipe[2], Pair[2], Event = eventfd(1, 0), Poll = epoll_create1(0);
  pipe(Pipe);
  socketpair(AF_UNIX, SOCK_STREAM, 0, Pair);
  struct epoll_event Ready = {EPOLLIN};
  epoll_ctl(Poll, EPOLL_CTL_ADD, Event, &Ready);
  fcntl(Pipe[0], F_SETFL, O_NONBLOCK);
  struct stat Before, After;
  fstat(Pair[0], &Before);
  if (fails()) {
    assert(fstat(Pair[0], &After) == 0 && After.st_ino == Before.st_ino);
    assert(fcntl(Pipe[0], F_GETFL) == O_NONBLOCK && lseek(Pipe[1], 0, 0) < 0);
    close(Event);
    close(Poll);
    return 1;
  }
  close(Pipe[1]);
  close(Pair[1]);
  close(Event);
  char Byte;
  assert(read(Pipe[0], &Byte, 1) == 0);
  assert(recv(Pair[0], &Byte, 1, MSG_DONTWAIT) == 0);
  assert(epoll_wait(Poll, &Ready, 1, 0) == 0);
  close(Pipe[0]);
  close(Pair[0]);
  close(Poll);
  assert(waitpid(-1, NULL, WNOHANG | __WALL) < 0);
  return fails();
}

static int output(void) {
  write(1, "first\n", 6);
  fails();
  write(1, "second\n", 7);
  if (!fails())
    write(1, "third\n", 6);
  return 0;
}

/// The clock of each copy starts where the original's stood.
static int readsClock(void) {
  struct timeval Before, Middle, After;
  gettimeofday(&Before, NULL);
  pid_t Own = getpid();
  fails();
  gettimeofday(&Middle, NULL);
  int Failed = fails();
  gettimeofday(&After, NULL);
  assert(timercmp(&Before, &Middle, <=) && timercmp(&Middle, &After, <=));
  assert(getpid() == Own);
  return Failed;
}

static int signals(void) {
  if (fails())
    return 1;
  signal(SIGUSR1, SIG_IGN);
  setpgid(0, 0);
  usleep(10000);
  kill(0, SIGUSR1);
  return fails();
}

static int writes(void) {
  if (fails())
    return close(creat("written", 0600)), 1;
  return fails();
}

int main(int Count, char **Words) {
  usleep(30000);
  return strcmp(Words[1], "offsets") == 0   ? offsets()
         : strcmp(Words[1], "closes") == 0  ? closes()
         : strcmp(Words[1], "output") == 0  ? output()
         : strcmp(Words[1], "clock") == 0   ? readsClock()
         : strcmp(Words[1], "signals") == 0 ? signals()
                                            : writes();
}
