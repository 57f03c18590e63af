#include "sandbox/OutputFiles.h"

#include "support/Error.h"
#include "support/Files.h"

namespace ot {

OutputFiles::~OutputFiles() {
  for (const auto &[Path, Contents] : Kept)
    try {
      if (readFile(Path, MaxSize) != Contents)
        replaceFile(Path, Contents);
    } catch (const std::exception &Error) {
      fprintf(stderr, "overthrow: warning: %s\n", Error.what());
    }
}

void OutputFiles::keep() {
  for (const std::string &Path : Paths) {
    std::optional<std::string> Contents = readFile(Path, MaxSize);
    if (!Contents)
      failWithErrno(
          "--compare: cannot read '{}' (at most {} MB) after the clean run",
          Path, MaxSize >> 20);
    Kept[Path] = std::move(*Contents);
  }
}

void OutputFiles::remove() const {
  for (const auto &[Path, Contents] : Kept)
    unlink(Path.c_str());
}

void OutputFiles::read(Observation &Run) const {
  for (const std::string &Path : Paths) {
    std::optional<Output> &Read = Run.Files[Path];
    if (std::optional<std::string> Contents = readFile(Path, MaxSize))
      Read.emplace().append(*Contents);
  }
}

} // namespace ot
