// A static program has whole stacks, and links without a warning.
// RUN: %cxx -O2 -static -Wl,--fatal-warnings %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

#include <pthread.h>
#include <string>

int main() try {
  // The C library keeps its storage.
  pthread_t Ended;
  if (!pthread_create(
          &Ended, nullptr, [](void *Same) { return Same; }, nullptr))
    pthread_join(Ended, nullptr);
  std::string Text;
  int *Scratch = new int;
  // CHECK: when operator new(501) fails in main {{.*}}static.cpp:[[@LINE+1]]
  Text.reserve(500);
  delete Scratch;
} catch (const std::bad_alloc &) {
  return 1;
}
// CHECK: 1 finding.
