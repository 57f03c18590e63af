#include "support/Subprocess.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"
#include "support/windows/Win32.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>

namespace ot {

static std::wstring widen(const std::string &Text) {
  std::wstring Wide(Text.size(), L'\0');
  Wide.resize(MultiByteToWideChar(CP_UTF8, 0, Text.data(), Text.size(),
                                  Wide.data(), Wide.size()));
  return Wide;
}

static std::string commandLine(const std::vector<std::string> &Words) {
  // The shell takes all between the outermost quotes as it is.
  bool IsScript = Words == inShell(Words.back());
  std::string Line;
  for (const std::string &Word : Words)
    Line += (Line.empty() ? "" : " ") + (IsScript && &Word == &Words.back()
                                             ? '"' + Word + '"'
                                             : quoteArgument(Word));
  return Line;
}

static Descriptor inheritable(int Stream) {
  Descriptor Empty;
  HANDLE From = Stream == NoStream ? nullptr : handleOf(Stream), Copy = nullptr;
  if (!From)
    From = handleOf(
        (Empty = adopt(CreateFileA(NullDevice, GENERIC_READ | GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                   OPEN_EXISTING, 0, nullptr)))
            .get());
  DuplicateHandle(GetCurrentProcess(), From, GetCurrentProcess(), &Copy, 0,
                  TRUE, DUPLICATE_SAME_ACCESS);
  return adopt(Copy);
}

Descriptor createProcess(const Helper &Program, HANDLE Job) {
  // The system's own search would begin beside this program.
  std::string Path = findProgram(Program.Command[0]), Variables;
  if (errno = ENOENT; Path.empty())
    return {};
  std::replace(Path.begin(), Path.end(), '/', '\\');
  std::vector<std::string> Words = Program.Command;
  // The system would hand a batch file's arguments to the shell unescaped.
  if (std::string Name = lowercase(Path);
      endsWith(Name, ".bat") || endsWith(Name, ".cmd")) {
    Words[0] = Path;
    Words = inShell(shellCommand(Words));
    Path = findProgram(Words[0]);
  }
  for (const std::string &Each : Program.Variables.entries())
    Variables += Each + '\0';

  Descriptor Copies[3];
  HANDLE Streams[3];
  for (size_t I = 0; I < std::size(Streams); ++I)
    Streams[I] = handleOf((Copies[I] = inheritable(Program.Streams[I])).get());
  STARTUPINFOEXW Start{};
  Start.StartupInfo.cb = sizeof Start;
  Start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  Start.StartupInfo.hStdInput = Streams[StandardInput];
  Start.StartupInfo.hStdOutput = Streams[StandardOutput];
  Start.StartupInfo.hStdError = Streams[StandardError];
  SIZE_T Size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &Size);
  std::vector<char> List(Size);
  Start.lpAttributeList =
      reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(List.data());
  InitializeProcThreadAttributeList(Start.lpAttributeList, 1, 0, &Size);
  // Another thread's copies must not reach this child.
  UpdateProcThreadAttribute(Start.lpAttributeList, 0,
                            PROC_THREAD_ATTRIBUTE_HANDLE_LIST, Streams,
                            sizeof Streams, nullptr, nullptr);

  PROCESS_INFORMATION Made{};
  CreateProcessW(widen(Path).c_str(), widen(commandLine(Words)).data(), nullptr,
                 nullptr, TRUE,
                 EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT |
                     CREATE_SUSPENDED |
                     (Program.HasOwnGroup ? CREATE_NEW_PROCESS_GROUP : 0),
                 widen(Variables + '\0').data(), nullptr, &Start.StartupInfo,
                 &Made);
  Descriptor Process = adopt(Made.hProcess), Thread = adopt(Made.hThread);
  DeleteProcThreadAttributeList(Start.lpAttributeList);
  if (Process && Job && !AssignProcessToJobObject(Job, Made.hProcess)) {
    setErrno();
    TerminateProcess(Made.hProcess, EXIT_FAILURE);
    return {};
  }
  if (Process)
    ResumeThread(Made.hThread);
  return Process;
}

/// An id stays a child's for as long as its handle is open.
static std::map<ProcessId, Descriptor> Children;
static std::mutex ChildrenMutex;

ProcessId startHelper(const Helper &Program) {
  Descriptor Process = createProcess(Program);
  if (!Process)
    failWithErrno("cannot run {}", Program.Command[0]);
  ProcessId Child = GetProcessId(handleOf(Process.get()));
  std::lock_guard Guard(ChildrenMutex);
  Children[Child] = std::move(Process);
  return Child;
}

int awaitChild(ProcessId Child) {
  std::unique_lock Guard(ChildrenMutex);
  Descriptor Process = std::move(Children.extract(Child).mapped());
  Guard.unlock();
  DWORD Status = -1;
  WaitForSingleObject(handleOf(Process.get()), INFINITE);
  GetExitCodeProcess(handleOf(Process.get()), &Status);
  return Status;
}

} // namespace ot
