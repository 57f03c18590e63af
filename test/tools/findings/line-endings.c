// A carriage return is shown only where it is the difference.
// RUN: %cc %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t ab | grep -x '  > line 1 is: *ab'
// RUN: %exits 1 %overthrow sweep -- %t | grep -x '  > line 1 should be: abc?'
#include <stdio.h>
#include <stdlib.h>

int main(int Count, char **Words) {
  void *Block = malloc(1);
  if (Block)
    printf("abc\r\n");
  else if (Count > 1)
    printf("%s\r\n", Words[1]);
  else
    printf("abc\n");
  free(Block);
}
