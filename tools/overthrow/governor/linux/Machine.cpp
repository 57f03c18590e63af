#include "governor/Machine.h"

#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <filesystem>
#include <sched.h>
#include <thread>

namespace fs = std::filesystem;

namespace ot {

static std::string systemPath(std::string_view Path) {
  const char *Root = getenv("OT_SYSTEM_ROOT");
  return (Root ? Root : "") + std::string(Path);
}

static std::string contentsOf(const std::string &Path) {
  constexpr size_t Largest = 16 << 20;
  return readFile(Path, Largest).value_or("");
}

static std::optional<uint64_t> numberIn(const fs::path &File) {
  return parseNumber(trim(contentsOf(File)));
}

static bool lists(std::string_view CommaSeparated, std::string_view Word) {
  return isOneOf(Word, split(CommaSeparated, ','));
}

/// mountinfo writes a space as \040.
static std::string unescape(std::string_view Text) {
  std::string Plain;
  for (size_t At = 0; At < Text.size(); ++At) {
    std::optional<uint64_t> Code = Text[At] == '\\'
                                       ? parseNumber(Text.substr(At + 1, 3), 8)
                                       : std::nullopt;
    Plain += Code ? static_cast<char>(*Code) : Text[At];
    At += Code ? 3 : 0;
  }
  return Plain;
}

namespace {

/// The folder `Point` shows the hierarchy from the group `Root` down.
struct Mount {
  std::string Root, Point;
};

} // namespace

/// Of the controller's version 1 hierarchy, or of version 2 if none is named.
static std::vector<Mount> mountsOf(std::string_view Controller) {
  std::vector<Mount> Mounts;
  std::string Table = contentsOf(systemPath("/proc/self/mountinfo"));
  for (std::string_view Line : split(Table, '\n')) {
    std::vector<std::string_view> Fields = split(Line, ' ');
    auto Dash = std::find(Fields.begin(), Fields.end(), "-");
    if (Dash - Fields.begin() < 5 || Fields.end() - Dash < 4)
      continue;
    if (Controller.empty() ? Dash[1] == "cgroup2"
                           : Dash[1] == "cgroup" && lists(Dash[3], Controller))
      Mounts.push_back({unescape(Fields[3]), unescape(Fields[4])});
  }
  Mounts.push_back({"/", "/sys/fs/cgroup/" + std::string(Controller)});
  return Mounts;
}

static std::optional<std::string> ownGroup(std::string_view Controller) {
  std::string Table = contentsOf(systemPath("/proc/self/cgroup"));
  for (std::string_view Line : split(Table, '\n')) {
    size_t First = Line.find(':'), Second = Line.find(':', First + 1);
    if (Second != std::string_view::npos &&
        lists(Line.substr(First + 1, Second - First - 1), Controller))
      return std::string(Line.substr(Second + 1));
  }
  return std::nullopt;
}

/// The folders of this process's group and of each above it that can be seen.
static std::vector<fs::path> groupFolders(std::string_view Controller) {
  std::vector<fs::path> Folders;
  fs::path Own = ownGroup(Controller).value_or("/");
  for (const Mount &Each : mountsOf(Controller)) {
    // In a container the group may lie outside what is mounted, whose top is
    // then the container's own group.
    fs::path Below = Own.lexically_relative(Each.Root);
    if (Below.empty() || *Below.begin() == "..")
      Below = ".";
    fs::path Folder = systemPath(Each.Point);
    Folders.push_back(Folder);
    for (const fs::path &Step : Below)
      if (Step != "." && !Step.empty())
        Folders.push_back(Folder /= Step);
  }
  return Folders;
}

std::vector<MemoryGroup> limitingGroups() {
  // Version 1 has no word for it, and gives a huge number.
  constexpr uint64_t Unlimited = uint64_t{1} << 60;
  std::vector<MemoryGroup> Groups;
  auto Add = [&](const std::string &File, std::optional<uint64_t> Limit) {
    if (Limit && *Limit < Unlimited &&
        std::none_of(
            Groups.begin(), Groups.end(),
            [&](const MemoryGroup &Known) { return Known.LimitFile == File; }))
      Groups.push_back({File, *Limit});
  };
  // Above memory.high, a process is slowed until it seems to hang.
  for (const fs::path &Folder : groupFolders(""))
    for (const char *Name : {"memory.max", "memory.high"})
      Add(Folder / Name, numberIn(Folder / Name));
  for (const fs::path &Folder : groupFolders("memory")) {
    Add(Folder / "memory.limit_in_bytes",
        numberIn(Folder / "memory.limit_in_bytes"));
    // Only this tells of a limit above the groups that are mounted.
    std::optional<uint64_t> Inherited = labelledNumber(
        contentsOf(Folder / "memory.stat"), "hierarchical_memory_limit");
    if (std::none_of(
            Groups.begin(), Groups.end(),
            [&](const MemoryGroup &Known) { return Known.Limit == Inherited; }))
      Add(Folder / "memory.stat", Inherited);
  }
  std::stable_sort(Groups.begin(), Groups.end(),
                   [](const MemoryGroup &A, const MemoryGroup &B) {
                     return A.Limit < B.Limit;
                   });
  return Groups;
}

std::optional<uint64_t> MemoryGroup::use() const {
  fs::path Folder = fs::path(LimitFile).parent_path();
  bool IsVersion2 = isOneOf(fileName(LimitFile), {"memory.max", "memory.high"});
  std::optional<uint64_t> Used = numberIn(
      Folder / (IsVersion2 ? "memory.current" : "memory.usage_in_bytes"));
  if (!Used)
    return std::nullopt;
  // Files in tmpfs are not on these lists, and so they count.
  std::string Figures = contentsOf(Folder / "memory.stat");
  for (std::string Name :
       {"inactive_file", "active_file", "slab_reclaimable"}) {
    std::optional<uint64_t> Total =
        IsVersion2 ? std::nullopt : labelledNumber(Figures, "total_" + Name);
    *Used -= std::min(
        *Used, Total.value_or(labelledNumber(Figures, Name).value_or(0)));
  }
  return Used;
}

std::optional<uint64_t> availableMemory() {
  std::optional<uint64_t> Kilobytes =
      labelledNumber(contentsOf(systemPath("/proc/meminfo")), "MemAvailable:");
  return Kilobytes ? std::optional(*Kilobytes << 10) : std::nullopt;
}

unsigned usableProcessors() {
  cpu_set_t Allowed;
  uint64_t Count = sched_getaffinity(0, sizeof Allowed, &Allowed) == 0
                       ? CPU_COUNT(&Allowed)
                       : std::thread::hardware_concurrency();
  auto Apply = [&](std::optional<uint64_t> Quota,
                   std::optional<uint64_t> Period) {
    if (Quota && Period && *Period)
      Count = std::min(Count, (*Quota + *Period - 1) / *Period);
  };
  for (const fs::path &Folder : groupFolders("")) {
    std::string Text = contentsOf(Folder / "cpu.max");
    std::vector<std::string_view> Words = split(trim(Text), ' ');
    Apply(parseNumber(Words.front()), parseNumber(Words.back()));
  }
  for (const fs::path &Folder : groupFolders("cpu"))
    Apply(numberIn(Folder / "cpu.cfs_quota_us"),
          numberIn(Folder / "cpu.cfs_period_us"));
  return std::max<uint64_t>(Count, 1);
}

} // namespace ot
