// RUN: %clang -fpass-plugin=%plugin -g -c %s -o %t.out && %check-flows
// RUN: %clang -fpass-plugin=%plugin -g -O2 -c %s -o %t.out && %check-flows
// RUN: %clang -fpass-plugin=%plugin -g -fsanitize=address,undefined -c %s -o %t.out && %check-flows

#include <stdlib.h>

struct Node {
  struct Node *Next;
  char *Text;
};
int step(void);
void use(void *);

void *direct(void) {
  return malloc(1); // malloc: Returned
}

void *behindHeader(int Wanted) {
  long *Header = malloc(16); // malloc: Returned
  return Wanted ? Header + 1 : NULL;
}

void *orDie(void) {
  void *Block = malloc(1); // malloc: Returned Checked Reported
  if (!Block)
    abort(); // abort: None
  return Block;
}

void stored(char **Out, struct Node *N, void *(*Allocate)(size_t)) {
  *Out = malloc(1);      // malloc: Returned
  N->Next = malloc(16);  // malloc: Dropped
  N->Text = Allocate(1); // Allocate: Dropped
  use(malloc(1));        // malloc: Dropped
  step();                // step: Dropped
}

char dereferenced(void) {
  char *Text = calloc(1, 8); // calloc: Dropped
  for (char *At = Text; At < Text + 8; ++At)
    *At = 1;
  return *Text;
}

void overwritten(void) {
  char *Text = malloc(1); // malloc: Dropped
  use(Text);
  if (!(Text = malloc(2))) // malloc: Checked
    return;
  Text = malloc(3); // malloc: Checked
  if (Text == NULL)
    return;
  Text = malloc(4); // malloc: Dropped
  use(Text);
}

int members(char **Rows, struct Node *N, int I) {
  Rows[I] = malloc(1); // malloc: Checked Reported
  if (!Rows[I])
    return -1;
  N->Next->Text = malloc(1); // malloc: Checked Reported
  N->Text = malloc(1);       // malloc: Dropped
  if (N->Next->Text == NULL)
    return -1;
  Rows[I] = malloc(1); // malloc: Dropped
  ++I;
  return !Rows[I];
}

int accumulated(void) {
  int Failed = 0;
  Failed |= step(); // step: Checked Reported
  Failed |= step(); // step: Checked Reported
  return Failed;
}

void branches(int Strict) {
  int Ignored = 0;
  Ignored |= step();               // step: Dropped
  if (__builtin_expect(step(), 0)) // step: Checked Reported
    exit(1);
  if (step() < 0 && Strict) // step: Checked Reported
    exit(1);
  switch (step()) { // step: Checked
  case 1:
    use(&Ignored);
  }
  __builtin_memset(&Ignored, 0, 4); // __builtin_memset: Absent
}

void release(void *Block) {
  free(Block); // free: PassesArgument
}

void releaseHeader(void *Block, struct Node *N) {
  long *Header = (long *)Block - 1;
  free(Header);            // free: PassesArgument
  free(N->Text);           // free: None
  free((char *)Block + 8); // free: None
}

void notTiny(void *Block) {
  use(Block); // use: None
  use(Block);
  use(Block);
  use(Block);
}
