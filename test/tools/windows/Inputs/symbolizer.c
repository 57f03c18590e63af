// Stands for llvm-symbolizer.exe under Wine, by relaying to the llvm-symbolizer
// of Linux. Wine's pipes are not Linux's, so the two talk through FIFOs.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static char Folder[MAX_PATH];

static HANDLE openFifo(const char *Name, DWORD Access) {
  char Path[2 * MAX_PATH];
  snprintf(Path, sizeof Path, "%s/%s", Folder, Name);
  for (int Tries = 0; Tries < 3000; ++Tries, Sleep(10)) {
    HANDLE Fifo = CreateFileA(Path, Access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              NULL, OPEN_EXISTING, 0, NULL);
    if (Fifo != INVALID_HANDLE_VALUE)
      return Fifo;
  }
  exit(1);
}

static void copy(HANDLE From, HANDLE To) {
  char Bytes[4096];
  for (DWORD Size; ReadFile(From, Bytes, sizeof Bytes, &Size, NULL) && Size;)
    WriteFile(To, Bytes, Size, &Size, NULL);
}

static DWORD WINAPI reply(void *From) {
  copy(From, GetStdHandle(STD_OUTPUT_HANDLE));
  exit(0);
}

int main(int Count, char **Words) {
  const char *Parent = getenv("TMPDIR");
  snprintf(Folder, sizeof Folder, "%s/symbolizer-%lu-%lu",
           Parent ? Parent : "/tmp", GetCurrentProcessId(), GetTickCount());
  // Once `in` can be opened, `out` has a writer. If this process is killed before
  // that, the shell must neither keep the test's pipe open nor wait for ever.
  char Command[4096];
  int Size =
      snprintf(Command, sizeof Command,
               "sh -c \"exec 2>/dev/null; mkdir $0 && mkfifo $0/in $0/out "
               "&& exec 3<>$0/out && timeout 300 sed -u s/Z:// $0/in | "
               "llvm-symbolizer $* >&3; rm -r $0\" %s",
               Folder);
  for (int I = 1; I < Count; ++I)
    Size += snprintf(Command + Size, sizeof Command - Size, " %.99s", Words[I]);
  STARTUPINFOA Start = {sizeof Start};
  PROCESS_INFORMATION Made;
  if (!CreateProcessA("Z:/bin/sh", Command, NULL, NULL, FALSE, DETACHED_PROCESS,
                      NULL, NULL, &Start, &Made))
    return 1;
  HANDLE Requests = openFifo("in", GENERIC_WRITE);
  CreateThread(NULL, 0, reply, openFifo("out", GENERIC_READ), 0, NULL);
  copy(GetStdHandle(STD_INPUT_HANDLE), Requests);
  return 0;
}
