// failures NAME real|planned: calls the function, and writes to descriptor 3
// what can be seen afterwards. With `real`, it first makes sure of a failure.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <overthrower.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

// musl lacks it.
int renameat2(int, const char *, int, const char *, unsigned)
    __attribute__((weak));

static int IsReal, File, Good, Ends[2];
static char Path[32] = "scratch", Bytes[20000];
static FILE *Stream;
static DIR *Folder;
static pthread_attr_t Attributes;
static pthread_mutex_t Mutex;

static void limit(int Resource, rlim_t Most) {
  struct rlimit Limit;
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = Most;
  if (IsReal)
    setrlimit(Resource, &Limit);
}

static void redirect(int Descriptor, const char *To, int Flags) {
  if (IsReal)
    dup2(open(To, Flags), Descriptor);
}

// These return whether errno will be the one of the table.

static int badArguments(void) {
  if (IsReal) {
    File = -1;
    strcpy(Path, "missing/file");
  }
  return 0;
}

static int noDescriptors(void) {
  limit(RLIMIT_NOFILE, 3);
  return 1;
}

static int noMemory(void) {
  limit(RLIMIT_AS, 0);
  // An allocator may keep room apart for each size.
  for (int Size = 4096; IsReal && Size; Size -= 8)
    for (int Left = 100000; Left && malloc(Size); --Left) {
    }
  return 1;
}

static int fullDisk(void) {
  redirect(File, "/dev/full", O_WRONLY);
  return 1;
}

static int badDisk(void) {
  redirect(File, "/proc/self/mem", O_RDONLY);
  return 1;
}

static int startWriting(FILE *To, int Buffering) {
  static char Buffer[256];
  setvbuf(Stream = To, Buffering == _IONBF ? NULL : Buffer, Buffering,
          sizeof Buffer);
  fputs("text", Stream);
  File = fileno(Stream);
  return fullDisk();
}

static int fullStream(void) { return startWriting(fdopen(File, "w"), _IOFBF); }
static int fullByte(void) { return startWriting(fdopen(File, "w"), _IONBF); }
static int fullOutput(void) { return startWriting(stdout, _IOLBF); }

static int badStream(void) {
  Stream = fdopen(File, "r");
  return badDisk();
}

static int badAfterBuffer(void) {
  fgetc(Stream = fdopen(File, "r"));
  return badDisk();
}

static int noMemoryForLine(void) {
  fgetc(Stream = fdopen(File, "r"));
  return noMemory();
}

static int badFolder(void) {
  Folder = opendir(".");
  if (IsReal)
    close(dirfd(Folder));
  return 0;
}

static int pipeStream(void) {
  pipe(Ends);
  Stream = fdopen(File = IsReal ? Ends[0] : File, "r");
  return 0;
}

static int hugeStack(void) {
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, 1 << 28);
  limit(RLIMIT_AS, 0);
  return 0;
}

static int checkedMutex(int IsHeld) {
  pthread_mutexattr_t Kind;
  pthread_mutexattr_init(&Kind);
  pthread_mutexattr_settype(&Kind, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&Mutex, &Kind);
  if (IsHeld)
    pthread_mutex_lock(&Mutex);
  return 0;
}

static int heldMutex(void) { return checkedMutex(IsReal); }
static int freeMutex(void) { return checkedMutex(!IsReal); }

static void *idle(void *Argument) { return Argument; }

static int printList(FILE *To, const char *Format, ...) {
  va_list List;
  va_start(List, Format);
  return To ? vfprintf(To, Format, List) : vprintf(Format, List);
}

static void report(const char *Name, long Result, int Error) {
  limit(RLIMIT_NOFILE, 100);
  limit(RLIMIT_AS, RLIM_INFINITY);
  dprintf(3, "%s gives %ld, errno %d\n", Name, Result, Error);
  if (strcmp(Name, "fclose") == 0 || strcmp(Name, "freopen") == 0) {
    dprintf(3, "open: %d\n", fcntl(File, F_GETFD) >= 0);
  } else if (Stream) {
    dprintf(3, "ferror %d, feof %d, buffered %zu\n", ferror(Stream) != 0,
            feof(Stream) != 0, __fwriting(Stream) ? __fpending(Stream) : 0);
    dup2(Good, File);
    dprintf(3, "fclose then gives %d\n", fclose(Stream));
  }
}

#define TRY(Name, Prepare, Call)                                               \
  if (strcmp(Words[1], #Name) == 0) {                                          \
    int HasErrno = Prepare();                                                  \
    resumeOverthrower();                                                       \
    long Result = (long)(Call);                                                \
    int Error = errno;                                                         \
    pauseOverthrower(0);                                                       \
    report(#Name, Result, HasErrno ? Error : Error &&Result < 0);              \
  }
#define ROW(Name, Prepare, ...) TRY(Name, Prepare, Name(__VA_ARGS__))
// Its result is an error number, which depends on the cause.
#define NUMBER(Name, Prepare, ...) TRY(Name, Prepare, Name(__VA_ARGS__) != 0)

int main(int Count, char **Words) {
  pauseOverthrower(0);
  IsReal = strcmp(Words[2], "real") == 0;
  File = open(Path, O_RDWR | O_CREAT | O_TRUNC, 0600);
  pwrite(File, "twelve bytes", 12, 0);
  Good = open("/dev/null", O_RDWR);
  memset(Bytes, 'x', sizeof Bytes - 1);
  struct stat Status;
  struct iovec Part = {Bytes, 1};
  struct msghdr Message = {.msg_iov = &Part, .msg_iovlen = 1};
  struct timeval Now = {0};
  struct addrinfo *Found;
  char Name[] = "nameXXXXXX", *Text = NULL;
  size_t Size = 0;
  pid_t Child;
  pthread_t Thread;

  ROW(open, noDescriptors, Path, O_RDONLY)
  ROW(openat, noDescriptors, AT_FDCWD, Path, O_RDONLY)
  ROW(mkstemp, noDescriptors, Name)
  ROW(mkostemp, noDescriptors, Name, 0)
  ROW(opendir, noDescriptors, ".")
  ROW(dup, noDescriptors, File)
  ROW(pipe, noDescriptors, Ends)
  ROW(pipe2, noDescriptors, Ends, 0)
  ROW(socket, noDescriptors, AF_UNIX, SOCK_STREAM, 0)
  ROW(socketpair, noDescriptors, AF_UNIX, SOCK_STREAM, 0, Ends)
  ROW(epoll_create1, noDescriptors, 0)
  ROW(eventfd, noDescriptors, 0, 0)
  ROW(fopen, noDescriptors, Path, "r")
  ROW(tmpfile, noDescriptors)
  ROW(popen, noDescriptors, "true", "r")
  TRY(freopen, badStream, (noDescriptors(), freopen(Path, "r", Stream)))

  ROW(fdopen, noMemory, File, "r")
  ROW(fmemopen, noMemory, Bytes, 1, "r")
  ROW(open_memstream, noMemory, &Text, &Size)
  ROW(getline, noMemoryForLine, &Text, &Size, Stream)
  NUMBER(pthread_create, hugeStack, &Thread, &Attributes, idle, NULL)

  ROW(write, fullDisk, File, Bytes, 1)
  ROW(pwrite, fullDisk, File, Bytes, 1, 0)
  ROW(writev, fullDisk, File, &Part, 1)
  TRY(fwrite, fullStream, fwrite(Bytes, sizeof Bytes, 1, Stream))
  ROW(fputs, fullStream, Bytes, Stream)
  ROW(fprintf, fullStream, Stream, "%s%d", Bytes, 1)
  TRY(vfprintf, fullStream, printList(Stream, "%s", Bytes))
  ROW(fflush, fullStream, Stream)
  ROW(fseek, fullStream, Stream, 0, SEEK_SET)
  ROW(fseeko, fullStream, Stream, 0, SEEK_SET)
  ROW(fclose, fullStream, Stream)
  ROW(fputc, fullByte, 'x', Stream)
  ROW(putc, fullByte, 'x', Stream)
  ROW(printf, fullOutput, "%d\n", 1)
  TRY(vprintf, fullOutput, printList(NULL, "%d\n", 1))
  ROW(puts, fullOutput, "line")
  ROW(putchar, fullOutput, '\n')

  ROW(read, badDisk, File, Bytes, 1)
  ROW(pread, badDisk, File, Bytes, 1, 0)
  ROW(readv, badDisk, File, &Part, 1)
  ROW(fgetc, badStream, Stream)
  ROW(getc, badStream, Stream)
  ROW(fread, badAfterBuffer, Bytes, 2, 100, Stream)
  ROW(fgets, badAfterBuffer, Bytes, 100, Stream)
  ROW(ftell, pipeStream, Stream)
  ROW(readdir, badFolder, Folder)
  ROW(closedir, badFolder, Folder)
  NUMBER(pthread_mutex_lock, heldMutex, &Mutex)
  ROW(pthread_mutex_trylock, heldMutex, &Mutex)
  ROW(pthread_mutex_unlock, freeMutex, &Mutex)

  ROW(creat, badArguments, Path, 0600)
  ROW(close, badArguments, File)
  ROW(recv, badArguments, File, Bytes, 1, 0)
  ROW(recvfrom, badArguments, File, Bytes, 1, 0, NULL, NULL)
  ROW(recvmsg, badArguments, File, &Message, 0)
  ROW(send, badArguments, File, Bytes, 1, 0)
  ROW(sendto, badArguments, File, Bytes, 1, 0, NULL, 0)
  ROW(sendmsg, badArguments, File, &Message, 0)
  ROW(fsync, badArguments, File)
  ROW(fdatasync, badArguments, File)
  ROW(ftruncate, badArguments, File, 0)
  ROW(stat, badArguments, Path, &Status)
  ROW(lstat, badArguments, Path, &Status)
  ROW(fstat, badArguments, File, &Status)
  ROW(fstatat, badArguments, AT_FDCWD, Path, &Status, 0)
  ROW(unlink, badArguments, Path)
  ROW(unlinkat, badArguments, AT_FDCWD, Path, 0)
  ROW(remove, badArguments, Path)
  ROW(rename, badArguments, Path, Path)
  ROW(renameat, badArguments, AT_FDCWD, Path, AT_FDCWD, Path)
  TRY(renameat2, badArguments,
      renameat2 ? renameat2(AT_FDCWD, Path, AT_FDCWD, Path, 0) : 0)
  ROW(mkdir, badArguments, Path, 0700)
  ROW(mkdirat, badArguments, AT_FDCWD, Path, 0700)
  ROW(rmdir, badArguments, Path)
  ROW(link, badArguments, Path, "other")
  ROW(linkat, badArguments, AT_FDCWD, Path, AT_FDCWD, "other", 0)
  ROW(symlink, badArguments, "other", Path)
  ROW(symlinkat, badArguments, "other", AT_FDCWD, Path)
  ROW(readlink, badArguments, Path, Bytes, 100)
  ROW(chdir, badArguments, Path)
  ROW(getcwd, badArguments, Bytes, IsReal ? 1 : sizeof Bytes)
  ROW(chmod, badArguments, Path, 0600)
  ROW(fchmod, badArguments, File, 0600)
  ROW(mkdtemp, badArguments, IsReal ? Path : Name)
  ROW(fdopendir, badArguments, File)
  ROW(dup2, badArguments, File, 20)
  ROW(dup3, badArguments, File, 20, 0)
  ROW(bind, badArguments, File, NULL, 0)
  ROW(listen, badArguments, File, 1)
  ROW(accept, badArguments, File, NULL, NULL)
  ROW(accept4, badArguments, File, NULL, NULL, 0)
  ROW(connect, badArguments, File, NULL, 0)
  ROW(setsockopt, badArguments, File, SOL_SOCKET, SO_KEEPALIVE, Ends, 4)
  ROW(poll, badArguments, NULL, IsReal, 0)
  ROW(select, badArguments, -IsReal, NULL, NULL, NULL, &Now)
  ROW(lseek, badArguments, File, 0, SEEK_SET)
  ROW(access, badArguments, Path, R_OK)
  ROW(fcntl, badArguments, File, F_GETFL)
  ROW(ioctl, badArguments, File, FIONREAD, Ends)
  TRY(dlopen, badArguments,
      !dlopen(IsReal ? Path : NULL, RTLD_NOW) && dlerror() != NULL)
  NUMBER(getaddrinfo, badArguments, NULL, IsReal ? NULL : "1", NULL, &Found)
  NUMBER(posix_spawn, badArguments, &Child, Path, NULL, NULL, Words, NULL)
  NUMBER(posix_spawnp, badArguments, &Child, Path, NULL, NULL, Words, NULL)
}
