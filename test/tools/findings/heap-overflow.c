// The capacity is raised before the block has grown.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: for way in free keep grow far; do %exits 1 %overthrow sweep -- %t $way | FileCheck %s || exit 1; done
// CHECK: heap-buffer-overflow: a write at offset 16 of a block of 16 bytes
// CHECK: when realloc(32) fails in grow
// CHECK: is written to past its end
// CHECK: . 1 finding.

// A program may use all the room that the allocator says it has.
// RUN: %overthrow sweep -- %t slack | grep 'No findings'
// RUN: %cc -O1 -static %s -o %t.static && %overthrow sweep -- %t.static slack | grep 'No findings'

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static char *Text;
static size_t Room = 16;

static void grow(void) {
  Room *= 2;
  char *Larger = realloc(Text, Room);
  if (Larger)
    Text = Larger;
}

int main(int Count, char **Words) {
  if (!(Text = malloc(Room)))
    return 1;
  if (strcmp(Words[1], "slack") == 0) {
    memset(Text, 1, malloc_usable_size(Text));
    free(Text);
    return 0;
  }
  grow();
  memset(Text, 1, Room);
  // Such a write ruins the allocator's own records.
  if (strcmp(Words[1], "far") == 0 && malloc_usable_size(Text) < Room) {
    memset(Text, 1, 200);
    free(malloc(5000));
  }
  if (strcmp(Words[1], "grow") == 0 && malloc_usable_size(Text) < Room)
    Text = realloc(Text, 100) ?: Text;
  if (strcmp(Words[1], "keep") != 0)
    free(Text);
}
