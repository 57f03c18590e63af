#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static int complain(const char *what) {
  perror(what);
  return 1;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: copy FROM TO\n", stderr);
    return 2;
  }
  int from = open(argv[1], O_RDONLY);
  if (from < 0)
    return complain(argv[1]);
  int to = open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (to < 0)
    return complain(argv[2]);

  char buffer[64];
  ssize_t got;
  while ((got = read(from, buffer, sizeof buffer)) > 0)
    for (ssize_t done = 0, put; done < got; done += put)
      if ((put = write(to, buffer + done, got - done)) < 0)
        return complain("write");
  if (got < 0)
    return complain("read");
  close(from);
  return close(to) == 0 ? 0 : complain("close");
}
