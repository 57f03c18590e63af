// Under qemu-user, /proc and the file system describe the emulator as well.
#ifndef OT_PLATFORM_LINUX_EMULATION_H
#define OT_PLATFORM_LINUX_EMULATION_H

#include <climits>

namespace __ot {

bool isEmulated();

/// The emulator may take a library from a folder of its own. Returns false if
/// `Path` needs no translation, or has none. The file's name stays.
bool findHostPath(const char *Path, char (&OnHost)[PATH_MAX]);

} // namespace __ot

#endif
