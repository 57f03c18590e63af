// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o suite && exec < /dev/null
// RUN: for engine in fork rerun; do \
// RUN:   rm -f log; \
// RUN:   %exits 1 %overthrow sweep --engine $engine --failures once --json $engine.json -- ./suite | FileCheck %s || exit 1; \
// RUN:   test ! -e log || exit 1; \
// RUN:   %python %S/Inputs/summary.py $engine.json | FileCheck %s --check-prefix=JSON --match-full-lines || exit 1; \
// RUN: done
// CHECK: leak: 8 bytes in 1 block
// CHECK-NEXT: in the test first, and 1 other
// JSON: seen=7 faulty=2 handled=2 recovered=3
// JSON-NEXT: leak: first second
// JSON-NEXT: end

// Outside a sweep the marks do nothing.
// RUN: ./suite | grep 'all tests ran'

#include <assert.h>
#include <overthrow/scope.h>
#include <stdio.h>
#include <stdlib.h>

static int was_failed;

static void *get(size_t size) {
  void *block = malloc(size);
  was_failed |= !block;
  return block;
}

static void leaky(void) {
  void *first = get(8);
  if (!first)
    return;
  void *second = get(16);
  if (!second)
    return;
  free(second);
  free(first);
}

int main(void) {
  // Outside tests nothing fails.
  char *outside = malloc(1);
  *outside = 0;

  const char *names[] = {"first", "second"};
  for (int i = 0; i < 2; ++i) {
    OT_BEGIN_TEST(names[i]);
    leaky();
    OT_END_TEST(0);
  }

  OT_BEGIN_TEST("fails");
  free(get(1));
  OT_END_TEST(was_failed);

  OT_BEGIN_TEST("asserts");
  void *block = get(1);
  assert(block);
  free(block);
  OT_END_TEST(0);

  OT_BEGIN_TEST("prints something else");
  free(get(1));
  printf("%d\n", was_failed);
  OT_END_TEST(0);

  // No trial gets here.
  if (was_failed)
    fclose(fopen("log", "w"));
  free(outside);
  puts("all tests ran");
  return 0;
}
