// The calls on files that POSIX lacks.
#include "sandbox/linux/Platform.h"
#include "support/Text.h"

#include <cstdio>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/xattr.h>

namespace ot {

/// For calls that give their result's size when they get no room for it.
template <typename Getter> static std::string sizedText(Getter Get) {
  std::string Text(std::max<ssize_t>(Get(nullptr, 0), 0), '\0');
  if (!Text.empty())
    Text.resize(std::max<ssize_t>(Get(Text.data(), Text.size()), 0));
  return Text;
}

ExtendedAttributes readExtendedAttributes(const std::string &Path) {
  ExtendedAttributes All;
  std::string Names = sizedText([&](char *To, size_t Size) {
    return llistxattr(Path.c_str(), To, Size);
  });
  for (std::string_view Part : split(Names, '\0'))
    if (std::string Name(Part); !Name.empty())
      All[Name] = sizedText([&](char *To, size_t Size) {
        return lgetxattr(Path.c_str(), Name.c_str(), To, Size);
      });
  return All;
}

void writeExtendedAttributes(const std::string &Path,
                             const ExtendedAttributes &Wanted) {
  ExtendedAttributes Present = readExtendedAttributes(Path);
  if (Present == Wanted)
    return;
  for (const auto &[Name, Value] : Present)
    if (!Wanted.count(Name))
      lremovexattr(Path.c_str(), Name.c_str());
  for (const auto &[Name, Value] : Wanted)
    lsetxattr(Path.c_str(), Name.c_str(), Value.data(), Value.size(), 0);
}

uint64_t birthTime(const std::string &Path) {
  struct statx Status = {};
  statx(AT_FDCWD, Path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_BTIME, &Status);
  return Status.stx_btime.tv_sec * 1000000000 + Status.stx_btime.tv_nsec;
}

timespec modificationTime(const struct stat &Status) { return Status.st_mtim; }

bool exchangeFiles(const std::string &First, const std::string &Second) {
  return renameat2(AT_FDCWD, First.c_str(), AT_FDCWD, Second.c_str(),
                   RENAME_EXCHANGE) == 0;
}

Descriptor pinFile(const std::string &Path) {
  return Descriptor(open(Path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
}

bool linkPinnedFile(int Pin, const std::string &Path) {
  return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", Pin).c_str(),
                AT_FDCWD, Path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

} // namespace ot
