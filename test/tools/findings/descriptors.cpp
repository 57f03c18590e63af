// RUN: %cxx -O1 -pthread %s -o %t && exec < /dev/null
// RUN: sweep() { %exits $1 %overthrow sweep -- %t $2; }

// RUN: sweep 1 twice | FileCheck %s --check-prefix=TWICE
// TWICE: double-close: close of a file that is already closed
// TWICE: it is closed again in main
// TWICE: it was closed in load
// TWICE: it was opened in main
// TWICE: . 1 finding.

// RUN: sweep 1 pointer | grep 'descriptor-leak: a descriptor from open is left open'
// RUN: sweep 1 stream | grep 'descriptor-leak: a FILE from fopen is left open'
// RUN: sweep 1 mapping | grep 'leak: 4096 bytes'
// RUN: sweep 1 thread | grep 'leak: a thread is neither joined nor detached'

// Closing whatever may be open is no bug, and nor is a thread born detached.
// RUN: sweep 0 blindly && sweep 0 detached

#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

static bool fails() {
  void *Block = malloc(1);
  free(Block);
  return !Block;
}

static void load(int File) {
  if (fails())
    close(File);
}

static int (*volatile Open)(const char *, int, ...) = open;
static int (*volatile Close)(int) = close;

static void throughPointers() {
  int File = Open("/dev/null", O_RDONLY);
  if (!fails())
    Close(File);
}

static void inStream() {
  static auto *In = new std::ifstream;
  In->open("/dev/null");
  if (!fails())
    In->close();
}

static void map() {
  void *Page =
      mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Page != MAP_FAILED && !fails())
    munmap(Page, 4096);
}

static void start(int State) {
  pthread_t Thread;
  pthread_attr_t How;
  pthread_attr_init(&How);
  pthread_attr_setdetachstate(&How, State);
  pthread_create(
      &Thread, &How, [](void *) -> void * { return nullptr; }, nullptr);
  if (!fails() && State == PTHREAD_CREATE_JOINABLE)
    pthread_join(Thread, nullptr);
}

int main(int, char **Words) {
  auto Is = [&](const char *Way) { return strcmp(Words[1], Way) == 0; };
  if (Is("twice") || Is("blindly")) {
    int File = open("/dev/null", O_RDONLY);
    load(File);
    if (Is("twice"))
      close(File);
    for (int Each = 3; Is("blindly") && Each < 20; ++Each)
      close(Each);
  }
  if (Is("pointer"))
    throughPointers();
  if (Is("stream"))
    inStream();
  if (Is("mapping"))
    map();
  if (Is("thread") || Is("detached"))
    start(Is("thread") ? PTHREAD_CREATE_JOINABLE : PTHREAD_CREATE_DETACHED);
}
