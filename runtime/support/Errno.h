#ifndef OT_SUPPORT_ERRNO_H
#define OT_SUPPORT_ERRNO_H

#include <cerrno>

namespace __ot {

class KeepErrno {
public:
  KeepErrno() = default;
  KeepErrno(const KeepErrno &) = delete;
  KeepErrno &operator=(const KeepErrno &) = delete;
  ~KeepErrno() { errno = Saved; }

private:
  int Saved = errno;
};

} // namespace __ot

#endif
