// In a shared pass the original goes on while a point's copies run. Neither may
// see what the other does meanwhile. A copy sleeps to let the original get ahead.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -g -w -D_GNU_SOURCE %s -o program && echo abcd > input && exec < /dev/null
// The runs are two clean ones, the pass, and those that confirm findings.
// RUN: for way in offsets closes output clock signals affinity; do %python %S/Inputs/agree.py -j2 -- ./program $way || exit 1; done | FileCheck %s
// CHECK: offsets: fork=4 rerun=0 reasons=[] findings=[] {{.*}}runs=3
// CHECK: closes: fork=3 rerun=0 reasons=[] findings=[descriptor-leak descriptor-leak] {{.*}}runs=5
// CHECK: output: fork=4 rerun=0 reasons=[] findings=[wrong-output wrong-output] {{.*}}runs=14
// CHECK: clock: fork=4 rerun=0 reasons=[] findings=[] {{.*}}runs=3
// CHECK: signals: fork=3 rerun=0 reasons=[] findings=[] {{.*}}runs=3
// CHECK: affinity: fork=2 rerun=0 reasons=[] findings=[] {{.*}}runs=3
//
// A copy that needs the original as it was ends the sharing, and the points that
// are left get other passes.
// RUN: for way in writes locks proc-path proc-file; do %python %S/Inputs/agree.py -j2 -- ./program $way || exit 1; done | FileCheck %s --check-prefix=OWN
// OWN: writes: fork=1 rerun=1 reasons=[the copy was about to make a change that only a fresh process may] findings=[]
// OWN: locks: fork=2 rerun=1 reasons=[the copy was about to make a change that only a fresh process may] findings=[]
// OWN: proc-path: fork=3 rerun=0 reasons=[] findings=[]
// OWN: proc-file: fork=3 rerun=0 reasons=[] findings=[]
// RUN: not test -e written
//
// So does a file with no name that the original will write to.
// RUN: %python %S/Inputs/agree.py -j2 -- ./program reopens | FileCheck %s --check-prefix=REOPENS
// REOPENS: fork=3 rerun=0 reasons=[] findings=[] {{.*}}runs=4
//
// A copy's questions about a plan's frames are answered too.
// RUN: %python %S/Inputs/agree.py -j2 --fail close,in=closeInput -- ./program plan | FileCheck %s --check-prefix=PLAN
// PLAN: fork=2 rerun=0 reasons=[] findings=[] {{.*}}runs=4

#include <assert.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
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
  usleep(20000);
  fails();
  gettimeofday(&Middle, NULL);
  int Failed = fails();
  gettimeofday(&After, NULL);
  timeradd(&Before, &((struct timeval){0, 10000}), &Before);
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

static int affinity(void) {
  cpu_set_t Set;
  int Failed = fails();
  assert(sched_getaffinity(getpid(), sizeof Set, &Set) == 0);
  return Failed;
}

static int writes(void) {
  return fails() && close(creat("written", 0600)) == 0;
}

static int locks(void) {
  int Held = open("input", O_RDONLY), Other = open("input", O_RDONLY);
  flock(Held, LOCK_SH);
  int Failed = fails();
  assert(!Failed || flock(Other, LOCK_EX | LOCK_NB) != 0);
  close(Held);
  close(Other);
  return Failed || fails();
}

static int procPath(void) {
  char Path[40];
  int File = open("input", O_RDONLY), Failed = fails();
  sprintf(Path, "/proc/%d/fd/%d", getpid(), File);
  assert(access(Path, R_OK) == 0);
  close(File);
  return Failed || fails();
}

static int procFile(void) {
  char Byte;
  int File = open("/proc/self/comm", O_RDONLY), Failed = fails();
  assert(read(File, &Byte, 1) == 1 && Byte == 'p');
  close(File);
  return Failed || prctl(PR_SET_NAME, "later") || fails();
}

static int reopens(void) {
  char Path[40], Byte;
  int Made = memfd_create("scratch", 0);
  sprintf(Path, "/proc/self/fd/%d", Made);
  int File = open(Path, O_RDONLY);
  close(Made);
  int Failed = fails();
  assert(read(File, &Byte, 1) == 0);
  sprintf(Path, "/proc/self/fd/%d", File);
  return Failed || write(open(Path, O_WRONLY), "x", 1) != 1 || fails();
}

static int closeInput(void) { return close(0); }

static int plan(void) {
  int Failed = fails();
  assert(!Failed || closeInput() != 0);
  return Failed;
}

int main(int Count, char **Words) {
  static const struct {
    const char *Name;
    int (*Run)(void);
  } Ways[] = {
      {"offsets", offsets},    {"closes", closes},   {"output", output},
      {"clock", readsClock},   {"signals", signals}, {"affinity", affinity},
      {"writes", writes},      {"locks", locks},     {"proc-path", procPath},
      {"proc-file", procFile}, {"reopens", reopens}, {"plan", plan}};
  write(9, "x", 1);
  usleep(60000); // Makes a pass worth sharing.
  // A sweep has no more workers than points.
  void *Block = malloc(8);
  if (!Block)
    return 1;
  free(Block);
  for (int I = 0;; ++I)
    if (strcmp(Words[1], Ways[I].Name) == 0)
      return Ways[I].Run();
}
