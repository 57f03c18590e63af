// The sweep's standard input, kept so that every run reads the same.
#ifndef OT_SUPERVISOR_INPUT_H
#define OT_SUPERVISOR_INPUT_H

#include "supervisor/MemoryFile.h"

#include <functional>
#include <optional>

namespace ot {

/// The input of one process of a suite.
struct InputSource {
  /// Where it can be opened, and where its unread part begins.
  std::string Path = NullDevice;
  uint64_t Start = 0;
  /// Whether it is what has come so far through a pipe that stays open.
  bool IsEndless = false;
};

class Input {
public:
  static constexpr size_t MaxSpooled = size_t{256} << 20;

  /// Takes what a pipe has to give at once. A terminal counts as empty.
  Input();
  explicit Input(const InputSource &From)
      : Path(From.Path), Start(From.Start), IsFile(true),
        IsEndless(From.IsEndless) {}

  /// Whether the pipe is still open. It may never close, as in many CI jobs, so
  /// a first run has to show how much of it the command wants.
  bool isUnfinished() const { return Unfinished; }
  /// Calls `Run` with a pipe that carries the input, and keeps what went in.
  void finishBy(const std::function<void(int Pipe)> &Run);

  InputSource source() const { return {Path, Start, IsEndless}; }
  /// A descriptor of its own, at the start of the input.
  Descriptor open() const;

  /// A shell command that runs `Command` with this input, if that has a name or
  /// is short.
  std::optional<std::string> trySupplyTo(const std::string &Command) const;
  /// The same, or else the command with a comment.
  std::string supplyTo(const std::string &Command) const;

private:
  bool spoolMore();

  std::string Path = NullDevice;
  uint64_t Start = 0;
  bool IsFile = false, IsEndless = false;
  std::optional<MemoryFile> Spool;
  size_t Spooled = 0;
  bool Unfinished = false;
};

} // namespace ot

#endif
