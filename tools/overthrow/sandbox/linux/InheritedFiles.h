// The files that the sweep itself was started with, beyond the standard
// streams, as by `3>>log`. A command uses them with no call that could be held.
#ifndef OT_SANDBOX_LINUX_INHERITEDFILES_H
#define OT_SANDBOX_LINUX_INHERITEDFILES_H

#include <sys/types.h>
#include <vector>

namespace ot {

class InheritedFiles {
public:
  InheritedFiles();

  bool empty() const { return Files.empty(); }
  bool wereUsed() const;
  /// Unless the changes are kept, moves their offsets back and cuts off what
  /// was added.
  void finish(bool KeepsChanges);

private:
  struct File {
    int Number;
    off_t Offset = 0, Size = 0;
  };

  std::vector<File> Files;
};

} // namespace ot

#endif
