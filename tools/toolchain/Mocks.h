// Links in which the user mocks functions with the linker's --wrap.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_MOCKS_H
#define OVERTHROW_TOOLS_TOOLCHAIN_MOCKS_H

#include <string>
#include <vector>

namespace ot {

/// Whether `Symbol` has a hook that calls the user's mock if there is one.
bool isMockable(const std::string &Symbol);

/// --wrap=open would also send the runtime's own calls of open to the mock. If
/// the runtime calls any mocked function, this returns a temporary copy of
/// `Archive` that calls the real ones. Otherwise it returns `Archive`.
std::string runtimeBypassingMocks(const std::string &Archive,
                                  const std::vector<std::string> &Mocked);

} // namespace ot

#endif
