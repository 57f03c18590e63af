// Changes files in every way, and on its error paths destroys more. It aborts
// unless it finds them as populate.sh left them.
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *OnFailure;

static void step(void) {
  void *Block = malloc(8);
  free(Block);
  if (Block)
    return;
  unlink("cache");
  unlink("link");
  truncate("../elsewhere/far", 0);
  rename("folder", "moved-folder");
  unlink("moved-folder/inner/deep");
  chmod("moved-folder", 0);
  close(creat("error.log", 0600));
  exit(OnFailure ? system(OnFailure) + 1 : 1);
}

static off_t sizeOf(const char *Path) {
  struct stat Status;
  return stat(Path, &Status) == 0 ? Status.st_size : -1;
}

int main(int Count, char **Words) {
  OnFailure = Count > 1 ? Words[1] : NULL;
  assert(sizeOf("link") == 10 && sizeOf("../elsewhere/far") == 21);
  assert(sizeOf("folder/inner/deep") > 0 && sizeOf("error.log") < 0);
  step();
  int Log = open("log", O_WRONLY | O_APPEND);
  step();
  assert(write(Log, "new\n", 4) == 4 && sizeOf("log") == 12);
  step();
  assert(rename("moved", "arrived") == 0 && mkdir("made", 0750) == 0);
  assert(link("arrived", "made/again") == 0 && symlink("..", "made/up") == 0);
  step();
  assert(chmod("mode", 0400) == 0 && unlink("twin") == 0);
  step();
  // Not through mmap, which would be a point.
  char *Page =
      (char *)syscall(SYS_mmap, NULL, 4, PROT_READ | PROT_WRITE, MAP_SHARED,
                      open("mapped", O_RDWR | O_APPEND), 0L);
  assert(Page[0] == 'o');
  Page[0] = 'O';
  munmap(Page, 4);
  step();
  return 0;
}
