#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
extern "C" char **makeRows();
struct alignas(64) Line {
  char Bytes[64];
};

static void unchecked() {
  int *Cell = static_cast<int *>(calloc(1, 4));
  *static_cast<volatile int *>(Cell) = 1;
  free(Cell);
}
static void twice() {
  void *Block = malloc(8), *Larger = realloc(Block, 800);
  if (!Larger)
    free(Block);
  free(Larger ? Larger : Block);
}
static void spins() {
  void *volatile Block = malloc(8);
  while (!Block) {
  }
  free(Block);
}
static void throws() noexcept { delete new int; }

int main() {
  if (FILE *Log = fopen("log.txt", "a"))
    fputs("run\n", Log), fclose(Log);
  char **Rows = makeRows();
  if (!Rows)
    return remove("kept.txt"), 1;
  free(*Rows), free(Rows);
  try {
    delete new Line;
    std::string(100, 'x').append(200, 'y');
  } catch (const std::bad_alloc &) {
    return 1;
  }
  unchecked(), twice(), spins(), throws();
  void *Extra = malloc(8);
  puts(Extra ? "whole" : "part");
  free(Extra);
}
