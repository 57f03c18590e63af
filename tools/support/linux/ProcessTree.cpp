#include "support/ProcessTree.h"

#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/posix/Calls.h"

#include <filesystem>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace ot {

void endUnadopted(pid_t) {}

uint64_t peakBytes(long MaxRss) { return MaxRss * 1024; }

void adoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

static std::vector<int> numberedEntries(const std::string &Path) {
  std::vector<int> Numbers;
  if (DIR *Folder = opendir(Path.c_str())) {
    while (const dirent *Entry = readdir(Folder))
      if (std::optional<uint64_t> Number = parseNumber(Entry->d_name))
        Numbers.push_back(*Number);
    closedir(Folder);
  }
  return Numbers;
}

std::string executableOf(pid_t Process) {
  std::error_code Gone;
  return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", Process),
                                       Gone);
}

static std::vector<int> threadsOf(pid_t Process) {
  return numberedEntries(fmt::format("/proc/{}/task", Process));
}

namespace {

/// The fields of a stat file, by their numbers in proc(5).
class StatFile {
public:
  enum Field { State = 3, Parent = 4, UserTime = 14, ChildSystemTime = 17 };

  explicit StatFile(const std::string &Folder)
      : Text(readFile(Folder + "/stat").value_or("")),
        // The name before them may hold anything, spaces included.
        Fields(split(std::string_view(Text).substr(Text.rfind(')') + 1), ' ')) {
  }
  StatFile(const StatFile &) = delete;
  StatFile &operator=(const StatFile &) = delete;

  std::string_view text(unsigned Number) const {
    return Number - 2 < Fields.size() ? Fields[Number - 2] : "";
  }
  uint64_t number(unsigned Number) const {
    return parseNumber(text(Number)).value_or(0);
  }

private:
  std::string Text;
  std::vector<std::string_view> Fields;
};

} // namespace

std::vector<std::string> commandLineOf(pid_t Process) {
  std::string Text =
      readFile(fmt::format("/proc/{}/cmdline", Process)).value_or("");
  std::vector<std::string_view> Words = split(Text, '\0');
  return {Words.begin(), Words.end() - 1};
}

std::vector<pid_t> childrenOf(pid_t Parent) {
  static const bool KernelLists =
      access("/proc/thread-self/children", R_OK) == 0;
  std::vector<pid_t> Children;
  if (!KernelLists) {
    for (pid_t Each : numberedEntries("/proc"))
      if (StatFile(fmt::format("/proc/{}", Each)).number(StatFile::Parent) ==
          static_cast<uint64_t>(Parent))
        Children.push_back(Each);
    return Children;
  }
  for (int Thread : threadsOf(Parent)) {
    std::string List =
        readFile(fmt::format("/proc/{}/task/{}/children", Parent, Thread))
            .value_or("");
    for (std::string_view Word : split(List, ' '))
      if (std::optional<uint64_t> Child = parseNumber(Word))
        Children.push_back(*Child);
  }
  return Children;
}

static bool waitsWithoutEnd(pid_t Process, int Thread) {
  std::string Call =
      readFile(fmt::format("/proc/{}/task/{}/syscall", Process, Thread))
          .value_or("");
  std::vector<std::string_view> Words = split(Call, ' ');
  constexpr size_t TimeoutArgument = 4;
  std::optional<uint64_t> Number = parseNumber(Words[0]);
  constexpr uint64_t Untimed[] = {SYS_wait4, SYS_waitid, SYS_read, SYS_write,
                                  SYS_rt_sigsuspend};
  return std::count(std::begin(Untimed), std::end(Untimed), Number) ||
         (Number == SYS_futex && Words.size() > TimeoutArgument &&
          Words[TimeoutArgument] == "0x0");
}

size_t signalThreads(pid_t Process, int Signal, bool OnlyRunning) {
  size_t Count = 0;
  for (int Thread : threadsOf(Process))
    if (!OnlyRunning ||
        StatFile(fmt::format("/proc/{}/task/{}", Process, Thread))
                .text(StatFile::State) == "R")
      Count += syscall(SYS_tgkill, Process, Thread, Signal) == 0;
  return Count;
}

double cpuSecondsOf(const std::vector<pid_t> &Processes) {
  static const double TicksPerSecond = sysconf(_SC_CLK_TCK);
  uint64_t Ticks = 0;
  for (pid_t Process : Processes) {
    StatFile Stat(fmt::format("/proc/{}", Process));
    for (unsigned Field = StatFile::UserTime;
         Field <= StatFile::ChildSystemTime; ++Field)
      Ticks += Stat.number(Field);
  }
  return Ticks / TicksPerSecond;
}

/// Empty if the file has none of the figures.
static std::optional<uint64_t>
sumOfKilobytes(const std::string &File,
               std::initializer_list<const char *> Labels) {
  std::string Text = readFile(File).value_or("");
  std::optional<uint64_t> Sum;
  for (const char *Label : Labels)
    if (std::optional<uint64_t> Kilobytes = labelledNumber(Text, Label))
      Sum = Sum.value_or(0) + (*Kilobytes << 10);
  return Sum;
}

uint64_t residentBytes(pid_t Process) {
  auto Ask = [&](int Thread) {
    return sumOfKilobytes(
        fmt::format("/proc/{}/task/{}/status", Process, Thread),
        {"RssAnon:", "RssShmem:", "VmSwap:"});
  };
  if (std::optional<uint64_t> Bytes = Ask(Process))
    return *Bytes;
  // The first thread may have ended before the others.
  std::vector<int> Threads = threadsOf(Process);
  return Threads.empty() ? 0 : Ask(Threads.back()).value_or(0);
}

uint64_t proportionalBytes(pid_t Process) {
  std::optional<uint64_t> Bytes =
      sumOfKilobytes(fmt::format("/proc/{}/smaps_rollup", Process),
                     {"Pss_Anon:", "Pss_Shmem:", "SwapPss:"});
  return Bytes.value_or(0) ? *Bytes : residentBytes(Process);
}

bool signalDescendants(pid_t Root, int Signal, pid_t Only) {
  // Older headers lack these, which are the same on every processor.
  constexpr long PidfdSendSignal = 424, PidfdOpen = 434;
  bool Any = false;
  std::vector<pid_t> Family = descendantsOf(Root);
  Family.push_back(Root);
  for (pid_t Each : Family) {
    // The handle pins the process, and its parent shows that it is the right
    // one.
    Descriptor Handle(syscall(PidfdOpen, Each, 0));
    pid_t Parent =
        StatFile(fmt::format("/proc/{}", Each)).number(StatFile::Parent);
    if (Each == Root || (Only && Each != Only) ||
        !std::count(Family.begin(), Family.end(), Parent))
      continue;
    if (!Handle ||
        (syscall(PidfdSendSignal, Handle.get(), Signal, nullptr, 0) != 0 &&
         errno != ESRCH))
      kill(Each, Signal);
    Any = true;
  }
  return Any;
}

void nameProcess(const char *Name) { prctl(PR_SET_NAME, Name); }
void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

TreeSample sampleProcesses(const std::vector<pid_t> &Family) {
  TreeSample Sample;
  Sample.CpuSeconds = cpuSecondsOf(Family);
  for (pid_t Process : Family) {
    for (int Thread : threadsOf(Process)) {
      if (Sample.Working)
        break;
      StatFile Task(fmt::format("/proc/{}/task/{}", Process, Thread));
      std::string_view State = Task.text(StatFile::State);
      // A parent waiting in vfork shows as D, but its child tells the truth.
      Sample.Working =
          State == "R" || (State == "D" && childrenOf(Process).empty());
      Sample.Deadlocked = Sample.Deadlocked &&
                          (State == "Z" || waitsWithoutEnd(Process, Thread));
    }
  }
  return Sample;
}

std::vector<int> openDescriptors() { return numberedEntries("/proc/self/fd"); }

} // namespace ot
