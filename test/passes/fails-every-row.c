// Each function as the C library declares it is asked about once.
// RUN: grep -c '^OT_FALLIBLE(' %{source}/include/overthrow/fallible.def > %t
// RUN: %front-end -w %s | %instrument | grep -c 'call i32 @__ot_intercept(' | diff - %t
// Fortified, vprintf is vfprintf.
// RUN: expr $(cat %t) - 1 > %t.fortified
// RUN: %emit-ir -w -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 %s | grep -o '@__ot_intercept(i32 [0-9]*,' | sort -u | wc -l | diff - %t.fortified

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

void everyRow(void *P, int I) {
  open(P, I);
  openat(I, P, I);
  creat(P, I);
  close(I);
  read(I, P, I);
  pread(I, P, I, I);
  recv(I, P, I, I);
  recvfrom(I, P, I, I, P, P);
  write(I, P, I);
  pwrite(I, P, I, I);
  send(I, P, I, I);
  sendto(I, P, I, I, P, I);
  readv(I, P, I);
  writev(I, P, I);
  recvmsg(I, P, I);
  sendmsg(I, P, I);
  fsync(I);
  fdatasync(I);
  ftruncate(I, I);
  stat(P, P);
  lstat(P, P);
  fstat(I, P);
  fstatat(I, P, P, I);
  unlink(P);
  remove(P);
  rename(P, P);
  mkdir(P, I);
  rmdir(P);
  link(P, P);
  symlink(P, P);
  readlink(P, P, I);
  chdir(P);
  getcwd(P, I);
  chmod(P, I);
  fchmod(I, I);
  mkstemp(P);
  mkdtemp(P);
  opendir(P);
  fdopendir(I);
  readdir(P);
  dup(I);
  dup2(I, I);
  pipe(P);
  pipe2(P, I);
  socket(I, I, I);
  socketpair(I, I, I, P);
  bind(I, P, I);
  listen(I, I);
  accept(I, P, P);
  accept4(I, P, P, I);
  connect(I, P, I);
  setsockopt(I, I, I, P, I);
  getaddrinfo(P, P, P, P);
  poll(P, I, I);
  select(I, P, P, P, P);
  epoll_create1(I);
  eventfd(I, I);
  fopen(P, P);
  fdopen(I, P);
  tmpfile();
  popen(P, P);
  fmemopen(P, I, P);
  open_memstream(P, P);
  fclose(P);
  fread(P, I, I, P);
  fwrite(P, I, I, P);
  fgets(P, I, P);
  fgetc(P);
  getc(P);
  fputs(P, P);
  fputc(I, P);
  putc(I, P);
  fprintf(P, P);
  vfprintf(P, P, P);
  fflush(P);
  fseek(P, I, I);
  fseeko(P, I, I);
  fork();
  posix_spawn(P, P, P, P, P, P);
  pthread_create(P, P, P, P);
  dlopen(P, I);
  lseek(I, I, I);
  access(P, I);
  fcntl(I, I);
  ioctl(I, I);
  ftell(P);
  closedir(P);
  printf(P);
  puts(P);
  pthread_mutex_lock(P);
  pthread_mutex_trylock(P);
  pthread_mutex_unlock(P);
  vprintf(P, P);
  putchar(I);
  freopen(P, P, P);
  renameat(I, P, I, P);
  renameat2(I, P, I, P, I);
  unlinkat(I, P, I);
  mkdirat(I, P, I);
  linkat(I, P, I, P, I);
  symlinkat(P, I, P);
  mkostemp(P, I);
  dup3(I, I, I);
  posix_spawnp(P, P, P, P, P, P);
}
