// The file is whole after threads, a fork, an exec, closed descriptors, a change
// of folder and a crash.
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: %cc --ot-trace -pthread %s -o %t
// RUN: echo stale > out.json
// RUN: env OT_OPTIONS=trace_json=out.json not --crash %t
// RUN: %python -c 'import collections, json; \
// RUN:   events = json.load(open("out.json", encoding="utf-8")); \
// RUN:   work = [e for e in events if e.get("name") == "work"]; \
// RUN:   print(len(work), len({e["tid"] for e in work}), len({e["pid"] for e in work})); \
// RUN:   print(sum(e["args"].get("end") == "returns 7" for e in events)); \
// RUN:   print(events[-1]["name"], ascii(events[-1]["args"]["at"]))' | FileCheck %s
// CHECK: 1000 5 2
// CHECK-NEXT: 1000
// CHECK-NEXT: crash '{{.*}}a"b\ufffd\xe9.c:1'

// RUN: env OT_OPTIONS=trace_json=none/out.json %t again 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: ignoring 'trace_json=none/out.json' in OT_OPTIONS: No such file or directory
// BAD-NEXT: -> main

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void crash(void);
static int work(void) { return 7; }

static void *repeat(void *Unused) {
  for (int I = 0; I < 200; ++I)
    work();
  return Unused;
}

int main(int Count, char **Words) {
  if (Count > 1)
    return !!repeat(0);
  pthread_t Threads[3];
  for (int I = 0; I < 3; ++I)
    pthread_create(&Threads[I], 0, repeat, 0);
  if (!fork())
    _exit(execl(Words[0], Words[0], "again", (char *)0));
  for (int I = 0; I < 3; ++I)
    pthread_join(Threads[I], 0);
  wait(0);
  for (int I = 0; I < 1024; ++I)
    close(I);
  if (chdir("/") == 0)
    repeat(0);
  crash();
}

#line 1 "a\"b\377\303\251.c"
static void crash(void) { raise(SIGSEGV); }
