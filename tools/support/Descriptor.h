#ifndef OT_SUPPORT_DESCRIPTOR_H
#define OT_SUPPORT_DESCRIPTOR_H

#include <optional>
#include <string>
#include <string_view>
#include <unistd.h>
#include <utility>

namespace ot {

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
      close(std::exchange(Number, -1));
  }
  int get() const { return Number; }
  explicit operator bool() const { return Number >= 0; }

private:
  int Number = -1;
};

/// Both ends are closed on exec.
struct Pipe {
  Pipe();
  Descriptor Reader, Writer;
};

/// These return false, with errno set unless the input ended.
bool writeAll(int To, std::string_view Bytes);
bool readAll(int From, void *Bytes, size_t Size);

/// Stops at the end, or once it has `MaxSize`. Empty, with errno set, on an
/// error.
std::optional<std::string> readUpTo(int From, size_t MaxSize);

void makeNonBlocking(int Number);

} // namespace ot

#endif
