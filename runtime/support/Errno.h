#ifndef OT_SUPPORT_ERRNO_H
#define OT_SUPPORT_ERRNO_H

#include <cerrno>

namespace __ot {

class ErrnoSaver {
public:
  ErrnoSaver() = default;
  ErrnoSaver(const ErrnoSaver &) = delete;
  ErrnoSaver &operator=(const ErrnoSaver &) = delete;
  ~ErrnoSaver() { errno = Saved; }

private:
  int Saved = errno;
};

} // namespace __ot

#endif
