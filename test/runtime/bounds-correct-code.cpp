// Nothing here may be reported.
// RUN: %clangxx -O1 -DPLAIN -c %s -o %t.plain.o
// RUN: for mode in --ot-bounds --ot-shadow --ot-shadow-aggressive; do for level in -O0 -O2; do \
// RUN:   %cxx -w -pthread $mode $level %s %t.plain.o -o %t && %t 2> %t.err && count 0 < %t.err || exit 1; \
// RUN: done; done
// RUN: %overthrow run -- %t
// RUN: %cxx -w -pthread -O1 -fsanitize=address --ot-bounds %s %t.plain.o -o %t.asan && %t.asan

#include <csetjmp>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

#define OPAQUE __attribute__((noinline))

void fill(char *Begin, size_t Size);
void throwFromSmall();
void catchUnseen();

#ifdef PLAIN
/// Its array covers the places of the objects that the exception left.
static OPAQUE void reuseStack() {
  char Large[4096];
  for (size_t Offset = 0; Offset < 4000; ++Offset)
    fill(Large + Offset, 64);
}

void catchUnseen() {
  try {
    throwFromSmall();
  } catch (int) {
  }
  reuseStack();
}
#else
#include <algorithm>
#include <map>
#include <string>
#include <thread>
#include <vector>

OPAQUE void fill(char *Begin, size_t Size) {
  for (size_t I = 0; I < Size; ++I)
    static_cast<volatile char *>(Begin)[I] = 1;
}

OPAQUE char last(const char *End) { return End[-1]; }

OPAQUE void throwFromSmall() {
  char Small[8];
  fill(Small, sizeof Small);
  throw 1;
}

static jmp_buf Back;

static OPAQUE void jumpFromSmall() {
  char Small[8];
  fill(Small, sizeof Small);
  longjmp(Back, 1);
}

static OPAQUE void useLarge() {
  char Large[256];
  for (size_t Offset = 0; Offset < 192; ++Offset)
    fill(Large + Offset, 64);
}

static OPAQUE int neighbours() {
  char First[16], Second[16], Scalar = 1;
  fill(First, 16);
  fill(Second, 16);
  return last(First + 16) + last(Second + 16) + last(&Scalar + 1);
}

static OPAQUE void disjointScopes() {
  {
    char Small[8];
    fill(Small, sizeof Small);
  }
  char Large[64];
  fill(Large, sizeof Large);
}

struct Node {
  long Value[3];
  char Link;
};

static OPAQUE long containerOf(char *Link) {
  return reinterpret_cast<Node *>(Link - offsetof(Node, Link))->Value[0];
}

__attribute__((no_sanitize("address"))) static OPAQUE unsigned
lastWord(const char *Text) {
  return *reinterpret_cast<const unsigned *>(Text) & 0xffffff;
}

static void work() {
  char *Short = strdup("ab");
  if (lastWord(Short) != 0x6261)
    abort();
  free(Short);
  try {
    throwFromSmall();
  } catch (int) {
    useLarge();
  }
  catchUnseen();
  disjointScopes();
  for (volatile int Length = 1; Length < 100; Length = Length + 7) {
    char Varying[Length];
    fill(Varying, Length);
  }
  std::map<std::string, std::vector<int>> Table;
  for (int I = 0; I < 2000; ++I)
    Table[std::to_string(I % 50) + std::string(I % 40, 'x')].push_back(-I);
  for (auto &[Key, Numbers] : Table)
    std::sort(Numbers.begin(), Numbers.end(),
              [](int A, int B) { return A < B; });
}

int main() {
  if (!setjmp(Back))
    jumpFromSmall();
  useLarge();
  std::thread Other(work);
  work();
  Other.join();

  auto *Slack = static_cast<char *>(malloc(1));
  fill(Slack, malloc_usable_size(Slack));
  memcpy(Slack + 1, "", last(Slack + 1) - 1);
  free(Slack);
  auto *Item = new Node{{2}, 0};
  long Value = containerOf(&Item->Link);
  delete Item;
  return neighbours() == 3 && Value == 2 ? 0 : 1;
}
#endif
