#include <stdio.h>
#include <unistd.h>

int main(void) {
  for (int i = 0; i < 3; i++)
    if (write(STDOUT_FILENO, "hello\n", 6) < 0) {
      perror("greet");
      return 4;
    }
  return 0;
}
