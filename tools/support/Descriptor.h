// Open files and pipes, by their numbers. On Windows a number is that of a
// handle, or of a standard stream.
#ifndef OT_SUPPORT_DESCRIPTOR_H
#define OT_SUPPORT_DESCRIPTOR_H

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ot {

inline constexpr int StandardInput = 0, StandardOutput = 1, StandardError = 2;

/// The path that reads as empty, and swallows what is written.
extern const char *const NullDevice;

void closeDescriptor(int Number);

/// Owns a file descriptor.
class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int Number) : Number(Number) {}
  Descriptor(Descriptor &&Other) noexcept
      : Number(std::exchange(Other.Number, -1)) {}
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~Descriptor() { reset(); }

  void reset() {
    if (Number >= 0)
      closeDescriptor(std::exchange(Number, -1));
  }
  int get() const { return Number; }
  explicit operator bool() const { return Number >= 0; }

private:
  int Number = -1;
};

/// No child inherits either end, or any other descriptor made here.
struct Pipe {
  Pipe();
  Descriptor Reader, Writer;
};

enum class Access {
  Read,
  Append,
  /// To write a file that must not exist yet.
  Create
};

/// Empty, with errno set, on an error.
Descriptor openFile(const std::string &Path, Access How);

/// One read or write. Negative, with errno set, on an error.
ptrdiff_t readSome(int From, void *Bytes, size_t Size);
ptrdiff_t writeSome(int To, std::string_view Bytes);

/// These return false, with errno set unless the input ended.
bool writeAll(int To, std::string_view Bytes);
bool readAll(int From, void *Bytes, size_t Size);
bool flushToDisk(int File);

/// Stops at the end, or once it has `MaxSize`. Empty, with errno set, on an
/// error.
std::optional<std::string> readUpTo(int From, size_t MaxSize);

/// Waits that long for one of the pipes to have bytes, or to end, and says for
/// each whether it does. Negative numbers are left out. A signal may cut the
/// wait short.
std::vector<bool> awaitReadable(const std::vector<int> &Pipes, double Seconds);

void seekTo(int File, uint64_t Offset);
void makeNonBlocking(int Pipe);
bool isTerminal(int Number);
/// What tells it from the other open pipes and files, or zero.
uint64_t identityOf(int Number);

} // namespace ot

#endif
