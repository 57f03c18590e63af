#include "sandbox/linux/InheritedFiles.h"

#include "support/ProcessTree.h"
#include "support/posix/Calls.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

namespace ot {

static struct stat fileStatus(int Number) {
  struct stat Status = {};
  fstat(Number, &Status);
  return Status;
}

InheritedFiles::InheritedFiles() {
  for (int Number : openDescriptors()) {
    // Other jobs may share the file that takes the sweep's own output.
    auto IsSameAs = [&](int Stream) {
      return fileStatus(Stream).st_ino == fileStatus(Number).st_ino &&
             fileStatus(Stream).st_dev == fileStatus(Number).st_dev;
    };
    if (Number > STDERR_FILENO && fcntl(Number, F_GETFD) == 0 &&
        S_ISREG(fileStatus(Number).st_mode) && !IsSameAs(STDOUT_FILENO) &&
        !IsSameAs(STDERR_FILENO))
      Files.push_back({Number});
  }
  finish(/*KeepsChanges=*/true);
}

bool InheritedFiles::wereUsed() const {
  return std::any_of(Files.begin(), Files.end(), [](const File &Each) {
    return lseek(Each.Number, 0, SEEK_CUR) != Each.Offset;
  });
}

void InheritedFiles::finish(bool KeepsChanges) {
  for (File &Each : Files) {
    if (!KeepsChanges && lseek(Each.Number, 0, SEEK_CUR) != Each.Offset) {
      lseek(Each.Number, Each.Offset, SEEK_SET);
      // This fails for one that is open only for reading, as it should.
      if (fileStatus(Each.Number).st_size > Each.Size)
        std::ignore = ftruncate(Each.Number, Each.Size);
    }
    Each.Offset = lseek(Each.Number, 0, SEEK_CUR);
    Each.Size = fileStatus(Each.Number).st_size;
  }
}

} // namespace ot
