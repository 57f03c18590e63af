// RUN: rm -rf %t && mkdir %t && cd %t && echo some text > in && exec < /dev/null
// RUN: %cc -O2 -D_FORTIFY_SOURCE=2 -w %s -o right && %cc -O2 -w -DWRONG %s -o wrong
// RUN: %overthrow sweep --calls all -- ./right | FileCheck %s --check-prefix=RIGHT
// RIGHT: No findings.
// RUN: %exits 1 %overthrow sweep -- ./wrong | grep "1 finding"
// RUN: %exits 1 %overthrow sweep --calls all -- ./wrong > all && FileCheck %s < all
// RUN: sed -n 's/^  replay: //p' all | while read -r line; do %exits 1 sh -c "$line" < /dev/null || exit; done
// RUN: %exits 1 %overthrow sweep --calls ' FOPEN ' -- ./wrong | FileCheck %s --check-prefix=ONE
// ONE: 1 point tried: 1 faulty. 1 finding.
// RUN: %overthrow sweep --calls write --manners error -- ./wrong
// RUN: %exits 2 %overthrow sweep --calls raed -- ./wrong 2>&1 | grep -e --ot-intercept=raed

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef WRONG
enum { Careful = 0 };
#else
enum { Careful = 1 };
#endif

static int put(const char *Text, size_t Size) {
  while (Size) {
    // CHECK-DAG: when write comes up short in put
    ssize_t Done = write(1, Text, Size);
    if (Done < 0 && errno == EINTR)
      continue;
    if (Done < 0)
      return -1;
    Text += Done;
    Size = Careful ? Size - Done : 0;
  }
  return 0;
}

static int firstByte(void) {
  char Byte;
  // CHECK-DAG: descriptor-leak: a descriptor from open is left open
  int File = open("in", O_RDONLY);
  if (File < 0)
    return -1;
  ssize_t Got = read(File, &Byte, 1);
  if (Got == 1 || Careful)
    close(File);
  return Got == 1 ? Byte : -1;
}

int main(void) {
  char Line[32];
  free(malloc(1));
  void *Library = dlopen("libm.so.6", RTLD_NOW);
  if (!Library)
    return strlen(dlerror()) > 0;
  // CHECK-DAG: when fopen fails in main
  FILE *Stream = fopen("in", "r");
  if (Careful && !Stream)
    return 1;
  int Failed = !fgets(Line, sizeof Line, Stream) && ferror(Stream);
  fclose(Stream);
  return Failed || firstByte() < 0 || put(Line, strlen(Line));
}
// CHECK: 3 findings.
