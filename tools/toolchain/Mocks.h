// Links in which the user mocks functions with the linker's --wrap.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_MOCKS_H
#define OVERTHROW_TOOLS_TOOLCHAIN_MOCKS_H

#include <string>
#include <vector>

namespace ot {

/// Whether the pass rewrites calls of it, and the hook then calls its mock.
bool isMockable(const std::string &Symbol);

/// The flag would hand the runtime's own calls of open, getenv and the like to
/// the mocks as well. If there are such, this gives a copy of the archive that
/// calls the real functions, and lasts until the link ends.
std::string shieldedFromMocks(const std::string &Archive,
                              const std::vector<std::string> &Mocked);

} // namespace ot

#endif
