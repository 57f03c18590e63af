#include "sandbox/linux/WrittenFile.h"

namespace ot {

bool hasSameSizeAndTime(const struct stat &A, const struct stat &B) {
  timespec First = modificationTime(A), Second = modificationTime(B);
  return A.st_size == B.st_size && First.tv_sec == Second.tv_sec &&
         First.tv_nsec == Second.tv_nsec;
}

void WrittenFile::look(const std::function<bool(const struct stat &)> &IsHeld) {
  struct stat Now;
  if (!isOpen() || fstat(Pin.get(), &Now) != 0)
    return;
  QuietLooks = IsHeld(Now)                     ? 0
               : hasSameSizeAndTime(Now, Left) ? QuietLooks + 1
                                               : 1;
  Left = Now;
}

bool WrittenFile::checkForOthers() {
  struct stat Now;
  return ChangedByOthers |= !isOpen() && fstat(Pin.get(), &Now) == 0 &&
                            !hasSameSizeAndTime(Now, Left);
}

} // namespace ot
