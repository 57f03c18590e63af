// Programs run as they are.
#include "trial/Emulator.h"

namespace ot {

bool startsEmulator(const std::vector<std::string> &) { return false; }
bool runsWindowsPrograms(const std::vector<std::string> &) { return true; }
bool needsEmulator(const std::string &) { return false; }
std::unique_ptr<Emulator> makeEmulator(const std::vector<std::string> &,
                                       Environment &) {
  return nullptr;
}

} // namespace ot
