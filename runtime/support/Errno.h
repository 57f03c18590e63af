#ifndef OT_SUPPORT_ERRNO_H
#define OT_SUPPORT_ERRNO_H

#include <cerrno>

namespace __ot {

#ifdef _WIN32
/// The thread's last error, which GetLastError reads from the same place.
inline volatile unsigned &lastError() {
  char *Block;
  __asm__("movq %%gs:0x30, %0" : "=r"(Block));
  return *reinterpret_cast<unsigned *>(Block + 0x68);
}
#endif

class ErrnoSaver {
public:
  ErrnoSaver() = default;
  ErrnoSaver(const ErrnoSaver &) = delete;
  ErrnoSaver &operator=(const ErrnoSaver &) = delete;
  ~ErrnoSaver() {
    errno = Saved;
#ifdef _WIN32
    lastError() = SavedError;
#endif
  }

private:
#ifdef _WIN32
  unsigned SavedError = lastError();
#endif
  int Saved = errno;
};

} // namespace __ot

#endif
