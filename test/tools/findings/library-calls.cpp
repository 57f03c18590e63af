// RUN: rm -rf %t && mkdir %t && cd %t && %cxx -O1 -pthread %s -o calls && exec < /dev/null
// RUN: sweep() { %exits $1 %overthrow sweep --calls $2 -- ./calls $3; }

// RUN: sweep 1 all ofstream | grep 'when write fails in save'
// RUN: sweep 0 all checked
// RUN: sweep 1 pthread_create thread | FileCheck %s --check-prefix=THREAD
// THREAD: leak
// THREAD: when pthread_create fails in start

// The standard output fails only by name, and one missing check is one bug.
// RUN: sweep 0 all print
// RUN: for name in stdout STDOUT printf; do sweep 1 $name print | FileCheck %s --check-prefix=OUT || exit 1; done
// RUN: sweep 1 stdout cout | FileCheck %s --check-prefix=OUT
// OUT: wrong-output
// OUT: the error is not reported by the end of main
// OUT: . 1 finding.
// RUN: sweep 0 stdout flushed | grep ' handled'

// RUN: sweep 1 alloc memory | FileCheck %s --check-prefix=MEMORY
// MEMORY: crash: null pointer
// MEMORY: when fclose fails in format

// A small write cannot fail, and a failed closedir has closed.
// RUN: sweep 0 all buffered && sweep 0 closedir folder | grep ' 1 point tried'

#include <cstring>
#include <dirent.h>
#include <fstream>
#include <iostream>
#include <thread>

static bool save(bool Checks) {
  std::ofstream Out("saved");
  if (!Out)
    return false;
  Out << "text\n";
  Out.close();
  return !Checks || Out;
}

static bool start() try {
  int *Work = new int;
  std::thread([] {}).join();
  delete Work;
  return true;
} catch (const std::exception &) {
  return false;
}

static bool print() {
  printf("%d\n", 1);
  puts("two");
  return true;
}

static bool format() {
  char *Text;
  size_t Size;
  FILE *Stream = open_memstream(&Text, &Size);
  if (!Stream)
    return false;
  fputs("text", Stream);
  bool IsRight = fclose(Stream) == 0 && Text[0] == 't';
  free(Text);
  return IsRight;
}

static bool writeLittle() {
  FILE *Stream = fopen("saved", "w");
  if (!Stream)
    return false;
  fputs("a", Stream);
  fprintf(Stream, "%s %f %d\n", "b", 1.5, 2);
  return fclose(Stream) == 0;
}

int main(int, char **Words) {
  auto Is = [&](const char *Way) { return strcmp(Words[1], Way) == 0; };
  free(malloc(1));
  if (Is("cout"))
    std::cout << "one" << std::endl << 2 << '\n';
  return !(Is("ofstream") || Is("checked") ? save(Is("checked"))
           : Is("thread")                  ? start()
           : Is("print")                   ? print()
           : Is("flushed")                 ? print() && fflush(stdout) == 0
           : Is("memory")                  ? format()
           : Is("buffered")                ? writeLittle()
           : Is("folder")                  ? closedir(opendir(".")) == 0
                                           : true);
}
