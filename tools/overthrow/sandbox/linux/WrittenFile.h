#ifndef OT_SANDBOX_LINUX_WRITTENFILE_H
#define OT_SANDBOX_LINUX_WRITTENFILE_H

#include "sandbox/linux/Platform.h"

namespace ot {

/// Tells a run's writes to a file from someone else's, by when they come. The
/// sandbox does not see writes, but once the run has closed the file, any
/// further change is not its own.
class WrittenFile {
public:
  explicit WrittenFile(const std::string &Path) : Pin(pinFile(Path)) {}

  /// The run is about to change it.
  void reopen() { QuietLooks = 0; }
  bool isOpen() const { return QuietLooks < Certain; }
  /// Call it now and then, with whether any of the run's processes has it open.
  void look(const std::function<bool(const struct stat &)> &IsHeld);
  /// Checks for a change since the run closed it, and remembers one.
  bool checkForOthers();

  bool ChangedByOthers = false;
  /// As the run left it, once it is closed.
  struct stat Left = {};

private:
  /// One look may miss a descriptor that is on its way to a child.
  static constexpr unsigned Certain = 2;

  Descriptor Pin;
  unsigned QuietLooks = 0;
};

bool hasSameSizeAndTime(const struct stat &A, const struct stat &B);

} // namespace ot

#endif
