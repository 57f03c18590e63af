// What one run did outside its own processes.
#ifndef OT_SANDBOX_EFFECTS_H
#define OT_SANDBOX_EFFECTS_H

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace ot {

enum class FileType { Missing, Regular, Folder, Link, Special };

/// A file's contents or a link's target, in bounded space.
struct FileState {
  static constexpr size_t HeadSize = 64 << 10;
  static constexpr uint64_t MaxHashed = uint64_t{256} << 20;

  FileType Type = FileType::Missing;
  uint64_t Size = 0;
  /// The hash and the head begin here. Of a file that is only appended to, the
  /// old part is never read.
  uint64_t Start = 0;
  uint64_t Hash = 0;
  std::string Head;

  /// Reads from `Start` up to `End`, and follows no link.
  static FileState read(const std::string &Path, uint64_t Start = 0,
                        uint64_t End = UINT64_MAX);

  bool exists() const { return Type != FileType::Missing; }
  bool operator==(const FileState &Other) const {
    return Type == Other.Type && Size - Start == Other.Size - Other.Start &&
           Hash == Other.Hash;
  }
  bool operator!=(const FileState &Other) const { return !(*this == Other); }
};

/// When a system call was made.
struct CallTime {
  /// Counts the run's calls from 1; zero is never. It also names the record of
  /// the call's stack, if the caller was instrumented.
  uint64_t Step = 0;
  /// How many bytes of records the runtime had written by then.
  uint64_t Position = 0;
};

struct FileChange {
  FileState Before, After;
  /// When it was first touched, when it was created, and when it was first
  /// truncated, removed, renamed or replaced.
  CallTime First, Creation, Damage;
  /// When a clean run first removed or renamed a file that it had created.
  CallTime Disposal;
  bool OnlyAppended = false;
  /// Whether it was truncated, as to be written anew.
  bool WasRewritten = false;
};

struct StraySignal {
  /// Such as "every process" or "process 1".
  std::string Target;
  int Signal = 0;
  CallTime Time;
};

/// Why the sandbox ended a process rather than let its call go ahead.
enum class Refusal {
  None,
  /// Other runs would have seen it, or it would have disturbed the original of
  /// a copy. It can be done in a fresh run that is alone.
  NeedsOwnRun,
  CannotUndo,
};

struct Effects {
  /// By absolute path, with the links in its folders resolved.
  std::map<std::string, FileChange> Files;
  /// The step at which each file was first read, where reads are watched.
  std::map<std::string, uint64_t> Reads;
  /// The fixed ports and names that the command listens on.
  std::set<std::string> Listeners;
  /// What it tried to lock for itself alone, without waiting.
  std::set<std::string> Locks;
  /// The addresses and the processes outside the command that it reached.
  std::set<std::string> Servers, Signalled;
  /// What a trial was kept from doing.
  std::set<std::string> RefusedServers;
  std::vector<StraySignal> StraySignals;
  /// Whether it moved the offset of a file that the sweep itself had open.
  bool UsedInheritedFile = false;
  /// Whether it opened a file with no name for writing, as tmpfile does.
  bool WritesUnnamedFile = false;
  /// Whether it has memory that a fork would wipe or leave out.
  bool HasUnforkableMemory = false;
  /// Whether it makes a System V object under a key.
  bool UsesIpcKey = false;
  Refusal Refused = Refusal::None;
  std::string RefusalDetail;
};

std::string encode(const Effects &Seen);
Effects decodeEffects(const std::string &Bytes);

/// Whether the path is the folder or lies in it.
bool isWithin(std::string_view Path, std::string_view Folder);
/// The C library uses these of its own accord, to look up names and to log.
bool isSystemService(const std::string &Address);

} // namespace ot

#endif
