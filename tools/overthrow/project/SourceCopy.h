// Builds and tests write among their sources, so a project is built in a copy.
#ifndef OT_PROJECT_SOURCECOPY_H
#define OT_PROJECT_SOURCECOPY_H

#include <filesystem>

namespace ot {

/// Makes `Copy` like `Source`, and keeps what a build has added to it. Files
/// that have not changed since the last time keep their times, which `List`
/// remembers. Build folders, and the objects of other compilers, are left out.
void updateCopy(const std::filesystem::path &Source,
                const std::filesystem::path &Copy,
                const std::filesystem::path &List);

} // namespace ot

#endif
