#ifndef EXPECT_H
#define EXPECT_H

#include <errno.h>
#include <overthrower.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Unlike assert, this reports without allocating.
#define EXPECT(Condition)                                                      \
  ((Condition) ? (void)0                                                       \
               : (fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__,  \
                          #Condition),                                         \
                  _exit(1)))

#define EXPECT_ENOMEM(Condition)                                               \
  (errno = 0, EXPECT(Condition), EXPECT(errno == ENOMEM))

static inline int mallocFails(void) {
  void *volatile Block = malloc(1);
  int Failed = !Block;
  free(Block);
  return Failed;
}

#endif
