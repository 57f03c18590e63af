// Programs that really eat memory. Each stops by itself at 400 MB.
// RUN: rm -rf %t && mkdir %t && cd %t && exec < /dev/null && source %S/Inputs/tree.sh && fresh
// RUN: %cc -O1 %s -o eats && %cc -O1 -fsanitize=address %s -o asan
// RUN: %cc -O1 -DALWAYS %s -o always && %clang -O1 -DALWAYS %s -o plain && %cc -O1 -DBUG %s -o buggy

// Passing the share is an outcome of its own, after one more try. With no sandbox, the log stays.
// RUN: for program in eats asan; do rm -f log; \
// RUN:   %exits 3 %overthrow sweep --no-sandbox --target-memory 80 --json report.json -- ./$program | FileCheck %s --check-prefix=SHARE; \
// RUN:   xargs < log | grep -x 'eating eating'; grep '"stopped_for_memory": 1' report.json; \
// RUN:   grep '"verdict": "incomplete"' report.json; \
// RUN: done
// SHARE: 1 stopped for memory
// SHARE: more than its share of memory
// RUN: %exits 1 %overthrow sweep --target-memory 80 -- ./buggy | grep '1 finding'

// The clean run is watched too. A command that is not instrumented has no share.
// RUN: %exits 3 %overthrow sweep --target-memory 80 -- ./always | grep 'in the clean run, .*its share'
// RUN: rm log && %exits 3 %overthrow run --memory-limit 200 --target-memory 20 -- ./plain 2>&1 | grep 'too near its limit'
// RUN: xargs < log | grep -x 'eating interrupted'

// With no limit, the machine's free memory is what counts.
// RUN: rm log && put proc/meminfo 'MemTotal: 400000 kB' 'MemAvailable: 20000 kB'
// RUN: %exits 3 %overthrow sweep --no-sandbox -- ./eats | grep 'too near its limit'
// RUN: xargs < log | grep -x 'eating interrupted eating interrupted'

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int Log;
static void *volatile Kept[400];

static void note(const char *Line) { write(Log, Line, strlen(Line)); }
static void heed(int Signal) { note("interrupted\n"); }

static void eat(void) {
  Log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
  signal(SIGINT, heed);
  note("eating\n");
  for (int I = 0; I < 400; ++I) {
    if (!(Kept[I] = malloc(1 << 20))) {
      note("refused\n");
      return;
    }
    memset(Kept[I], 1, 1 << 20);
    usleep(2000);
  }
  note("sated\n");
}

int main(void) {
#ifdef BUG
  volatile char *Unchecked = malloc(1);
  *Unchecked = 1;
  free((void *)Unchecked);
#endif
  void *volatile Block = malloc(1);
#ifndef ALWAYS
  if (!Block)
#endif
    eat();
  free(Block);
}
