// Builds and tests write among their sources, so a project is built in a copy.
#ifndef OT_PROJECT_SOURCECOPY_H
#define OT_PROJECT_SOURCECOPY_H

#include <filesystem>

namespace ot {

/// Copies the project, and whatever it refers to outside its folder, to the
/// same paths under `Mirror`. What a build has added there stays, and files
/// that have not changed since the last time keep their times, which `List`
/// remembers. Build folders, and the objects of other compilers, are left out.
void updateCopy(const std::filesystem::path &Source,
                const std::filesystem::path &Mirror,
                const std::filesystem::path &List);

} // namespace ot

#endif
