#ifndef OT_SUPERVISOR_OUTPUT_H
#define OT_SUPERVISOR_OUTPUT_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ot {

/// What a program wrote to one stream, in bounded space: its start, its end,
/// and a hash of all of it.
class Output {
public:
  static constexpr size_t HeadSize = 256 << 10;
  static constexpr size_t TailSize = 4 << 10;
  static constexpr size_t WholeSize = 64 << 20;

  void append(std::string_view Bytes);
  /// Reads what the pipe holds now, and copies it to `Echo` if that is open.
  /// Returns false at the pipe's end.
  bool drain(int Pipe, int Echo = -1);
  void keepWhole() { Whole.emplace(); }
  /// If that was asked for, and it was no more than WholeSize.
  const std::optional<std::string> &whole() const { return Whole; }

  uint64_t size() const { return Size; }
  const std::string &head() const { return Head; }
  /// The last few lines, for showing.
  std::string ending(unsigned Lines) const;

  bool operator==(const Output &Other) const {
    return Size == Other.Size && Hash == Other.Hash && Head == Other.Head;
  }
  bool operator!=(const Output &Other) const { return !(*this == Other); }

private:
  std::string Head;
  std::optional<std::string> Whole;
  /// These two are of what follows the head.
  std::string Tail;
  uint64_t Hash = 0;
  uint64_t Size = 0;
};

} // namespace ot

#endif
