// A pool is failed by its own error branch, so none of the correct ones has a finding.
// RUN: for level in 0 2; do %cc -O$level -pthread %s -o %t && %exits 1 %overthrow sweep --verbose -- %t < /dev/null | FileCheck %s --implicit-check-not='when sticky' || exit 1; done
// CHECK-DAG: when chain(16) fails in useChain{{ }}
// CHECK-DAG: it crashes in useChain{{ }}
// CHECK-DAG: when slot fails in useSlot
// CHECK: . 2 findings.

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct Page {
  struct Page *Next;
  char *At, *End;
};
static struct Page *Pages;
static int HasFailed;
static void (*OnShortage)(void);

static void *addPage(size_t Size) {
  struct Page *Page = malloc(4096);
  if (!Page) {
    HasFailed = 1;
    return NULL;
  }
  *Page = (struct Page){Pages, (char *)(Page + 1) + Size, (char *)Page + 4096};
  Pages = Page;
  return Page + 1;
}

static void *search(size_t Size) {
  for (struct Page *Page = Pages; Page; Page = Page->Next)
    if ((size_t)(Page->End - Page->At) >= Size)
      return (Page->At += Size) - Size;
  return addPage(Size);
}

__attribute__((malloc, alloc_size(1))) void *chain(size_t Size) {
  return search(Size);
}
__attribute__((malloc)) void *sticky(size_t Size) { return search(Size); }

__attribute__((malloc)) void *handled(size_t Size) {
  void *Block = search(Size);
  if (!Block)
    OnShortage();
  return Block;
}

static char Arena[4096];
static size_t Used;

__attribute__((alloc_size(3))) void *resize(void *Block, size_t Old,
                                            size_t Size) {
  if (Size <= Old)
    return Block;
  if (Size > sizeof Arena - Used)
    return NULL;
  return Arena + (Used += Size) - Size;
}

static struct Page Slots[2] = {{Slots + 1}}, *Free = Slots;
static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;

__attribute__((malloc)) struct Page *slot(void) {
  pthread_mutex_lock(&Lock);
  struct Page *First = Free;
  if (First)
    Free = First->Next;
  pthread_mutex_unlock(&Lock);
  return First;
}

static void useChain(void) { strcpy(chain(16), "a"); }
static void useSlot(void) { slot()->At = Arena; }
static void giveUp(void) { exit(3); }

int main(void) {
  OnShortage = giveUp;
  char *Text = sticky(8);
  if (HasFailed)
    return 1;
  strcpy(Text, "a");
  Text = sticky(8);
  if (HasFailed)
    return 1;
  strcpy(Text, "a");
  strcpy(handled(8), "a");
  if (!(Text = resize(NULL, 0, 100)))
    return 1;
  strcpy(resize(Text, 100, 10), "a");
  useChain();
  useSlot();
}
