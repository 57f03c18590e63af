// A block from before the failure was lost by the innermost call that was under
// way at both moments. An ignored result is one bug, however it shows.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t results | FileCheck %s --check-prefix=RESULTS
// RESULTS: the block allocated in twoResults
// RESULTS: 1 finding
// RUN: %exits 1 %overthrow sweep -- %t members | FileCheck %s --check-prefix=MEMBERS
// MEMBERS: the blocks allocated in neverClosed {{.*}} (inside openReader)
// MEMBERS: 1 finding
// RUN: %exits 1 %overthrow sweep -- %t grows | FileCheck %s --check-prefix=GROWS
// GROWS: the block allocated in grow
// RUN: %exits 1 %overthrow sweep --json %t.json -- %t ignores | FileCheck %s --check-prefix=IGNORES
// IGNORES: the failure goes no further than save
// IGNORES: it also leads to assertion: an assertion fails, in ignores
// IGNORES: 1 finding
// RUN: %overthrow sweep --baseline %t.json -- %t ignores | grep '2 known from the baseline'

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct Reader {
  char *A, *B, *C;
  int Length;
};

static struct Reader *parse(void) {
  struct Reader *New = calloc(1, sizeof *New);
  if (!New)
    return NULL;
  if ((New->A = malloc(1)))
    return New;
  free(New);
  return NULL;
}

static int twoResults(void) {
  struct Reader *First = parse();
  struct Reader *Second = First ? parse() : NULL;
  if (!Second)
    return 1;
  free(First->A), free(First), free(Second->A), free(Second);
  return 0;
}

static void closeReader(struct Reader *In) {
  free(In->A), free(In->B), free(In->C);
}

static int openReader(struct Reader *In) {
  In->A = malloc(1);
  In->B = malloc(2);
  if (In->A && In->B)
    return 0;
  closeReader(In);
  return 1;
}

static int step(struct Reader *In) {
  char *New = malloc(3);
  if (!New)
    return 1;
  free(In->C);
  In->C = New;
  return 0;
}

static int neverClosed(void) {
  struct Reader In = {0};
  if (openReader(&In))
    return 1;
  if (step(&In) || step(&In))
    return 1;
  closeReader(&In);
  return 0;
}

static int grow(struct Reader *In) {
  return !(In->A = realloc(In->A, ++In->Length));
}

static int grows(void) {
  struct Reader In = {0};
  int Failed = grow(&In);
  Failed = Failed || grow(&In);
  closeReader(&In);
  return Failed;
}

static int append(struct Reader *In) {
  if (step(In))
    return -1;
  return ++In->Length, 0;
}

static void save(struct Reader *In) { append(In); }

static int ignores(void) {
  struct Reader In = {0};
  save(&In);
  assert(In.Length);
  save(&In);
  printf("%d\n", In.Length);
  closeReader(&In);
  return 0;
}

int main(int Count, char **Words) {
  char Choice = Words[Count - 1][0];
  return Choice == 'r'   ? twoResults()
         : Choice == 'm' ? neverClosed()
         : Choice == 'g' ? grows()
                         : ignores();
}
