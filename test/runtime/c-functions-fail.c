// RUN: %cc -w %s -ldl -o %t && %fail-all %t
// RUN: %cc -w -O2 -flto -D_FORTIFY_SOURCE=2 %s -ldl -o %t && %fail-all %t

#define _GNU_SOURCE
#include "Inputs/expect.h"
#include <dlfcn.h>
#include <malloc.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <wchar.h>

static void *(*volatile Allocate)(size_t) = malloc;
static char *(*volatile Copy)(const char *) = strdup;

static int format(char **Result, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Length = vasprintf(Result, Format, Arguments);
  va_end(Arguments);
  return Length;
}

static void nothing(void) {}

int main(void) {
  char *Old = strdup("kept"), *Text = NULL;
  size_t Room = 0, Page = getpagesize();
  FILE *Stream = fmemopen("a\nmuch longer\n", 14, "r");
  int Anonymous = MAP_PRIVATE | MAP_ANON;
  void *Pages = mmap(NULL, Page, PROT_READ, Anonymous, -1, 0);
  activateOverthrower();

  EXPECT_ENOMEM(!malloc(1));
  EXPECT_ENOMEM(!calloc(1, 1));
  EXPECT_ENOMEM(!realloc(Old, 100));
  EXPECT_ENOMEM(!reallocarray(Old, 10, 10));
  EXPECT(strcmp(Old, "kept") == 0);
  EXPECT_ENOMEM(!aligned_alloc(64, 64));
  EXPECT_ENOMEM(!memalign(64, 1));
  EXPECT_ENOMEM(!valloc(1));
  void *Aligned = Old;
  EXPECT(posix_memalign(&Aligned, 64, 1) == ENOMEM && Aligned == Old);
  EXPECT_ENOMEM(!strdup("a"));
  EXPECT_ENOMEM(!strndup("abc", 1));
  EXPECT_ENOMEM(!wcsdup(L"a"));
  EXPECT_ENOMEM(!realpath(".", NULL));
  EXPECT_ENOMEM(getline(&Text, &Room, Stream) == -1);
  clearerr(Stream);
  EXPECT_ENOMEM(getdelim(&Text, &Room, ' ', Stream) == -1);
  clearerr(Stream);
  EXPECT_ENOMEM(asprintf(&Text, "%d", 1) == -1);
  EXPECT_ENOMEM(format(&Text, "%d", 1) == -1);
  EXPECT_ENOMEM(mmap(NULL, Page, PROT_READ, Anonymous, -1, 0) == MAP_FAILED);
  EXPECT_ENOMEM(mremap(Pages, Page, 2 * Page, MREMAP_MAYMOVE) == MAP_FAILED);
  EXPECT_ENOMEM(sbrk(Page) == (void *)-1);
  EXPECT_ENOMEM(brk((char *)sbrk(0) + Page) == -1);

  EXPECT_ENOMEM(!Allocate(1));
  EXPECT_ENOMEM(!Copy("a"));
  EXPECT(Allocate == malloc && Allocate == dlsym(RTLD_DEFAULT, "malloc"));

  // Calls that need no memory, and the C library's own, pass.
  char Path[4096];
  EXPECT(realpath(".", Path) == Path);
  Room = 5;
  EXPECT(getline(&Old, &Room, Stream) == 2);
  EXPECT_ENOMEM(getline(&Old, &Room, Stream) == -1);
  EXPECT(Text = malloc(0));
  free(Text);
  EXPECT(Text = calloc(0, 8));
  free(Text);
  EXPECT(dlopen("libm.so.6", RTLD_NOW));
  for (int I = 0; I < 100; ++I)
    EXPECT(atexit(nothing) == 0);
  EXPECT(munmap(Pages, Page) == 0);
  errno = EDOM;
  free(Old);
  EXPECT(errno == EDOM);
  EXPECT(deactivateOverthrower() == 0);
}
