#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static int complain(const char *what) {
  perror(what);
  return 1;
}

static int copy(int from, int to) {
  char buffer[64];
  ssize_t got;
  while ((got = read(from, buffer, sizeof buffer)) > 0)
    for (ssize_t done = 0, put; done < got; done += put)
      if ((put = write(to, buffer + done, got - done)) < 0)
        return complain("write");
  return got < 0 ? complain("read") : 0;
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
  int status = to < 0 ? complain(argv[2]) : copy(from, to);
  if (to >= 0 && close(to) != 0)
    status = complain("close");
  close(from);
  return status;
}
