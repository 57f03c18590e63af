// Leaks with different owners are one finding where the trials show one cause.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t drops | FileCheck %s --check-prefix=DROPS
// DROPS: probably the same bug is this leak
// DROPS: 1 finding
// RUN: %exits 1 %overthrow sweep -- %t cleans | FileCheck %s --check-prefix=CLEANS
// CLEANS: the block allocated in addRule
// CLEANS: probably the same bug is this leak
// CLEANS: 1 finding
// RUN: %exits 1 %overthrow sweep -- %t two | grep '2 findings'
// RUN: %exits 1 %overthrow sweep -- %t both | grep '2 findings'
// Of two unchecked calls, the crash is blamed on the one that is still running.
// RUN: %exits 1 %overthrow sweep --failures persistent -- %t crashes | FileCheck %s --check-prefix=CRASHES
// CRASHES: the unchecked call is in crashes
// CRASHES: 1 finding

#include <stdlib.h>
#include <string.h>

static char *Slots[3];
static char *Rule, *Message;

static void fillFirst(void) { Slots[0] = malloc(1); }

// Loses whichever block it was about to replace.
static void replaceAll(int Count) {
  for (int I = 0; I < Count; ++I) {
    char *Old = Slots[I];
    if ((Slots[I] = malloc(3)))
      free(Old);
  }
}

static int drops(int Count) {
  fillFirst();
  Slots[1] = malloc(2);
  Slots[2] = malloc(3);
  replaceAll(Count);
  return 1;
}

static int step(void) {
  char *Scratch = malloc(4);
  free(Scratch);
  return Scratch != NULL;
}

static struct Checker {
  char *Rule;
} *Checker;

static void addRule(void) {
  char *New = malloc(5);
  if (New)
    Checker->Rule = New;
}

static int validate(void) {
  addRule();
  return step();
}

// After any error, the rule is forgotten.
static int cleans(void) {
  if (!(Checker = calloc(1, sizeof *Checker)))
    return 1;
  int Ok = step();
  Ok &= step();
  Ok &= step();
  Ok &= validate();
  if (Ok)
    free(Checker->Rule);
  free(Checker);
  return !Ok;
}

static int inner(void) {
  char *Own = malloc(6);
  if (!Own || !step())
    return 0;
  free(Own);
  return 1;
}

// Each of the two functions loses its own block.
static int both(void) {
  char *Own = malloc(7);
  if (!Own || !inner())
    return 1;
  free(Own);
  return 0;
}

static void complain(void) { Message = strdup("no memory"); }

static int crashes(void) {
  Rule = malloc(8);
  complain();
  return *Rule = 0;
}

int main(int Argc, char **Argv) {
  return !strcmp(Argv[1], "drops")    ? drops(Argc + 1)
         : !strcmp(Argv[1], "two")    ? drops(2)
         : !strcmp(Argv[1], "cleans") ? cleans()
         : !strcmp(Argv[1], "both")   ? both()
                                      : crashes();
}
