// What the runtime takes from MinGW's own libraries.
#include "platform/Handles.h"
#include "platform/Modules.h"
#include "support/Compiler.h"

#include <cstdio>
#include <cstdlib>
#include <dirent.h>

// A weak reference to the demangler itself would keep it out of the link.
extern "C" OT_WEAK char *__ot_demangle(const char *Mangled);

namespace __ot {

void closeFolder(OpenFolder *Folder) {
  closedir(reinterpret_cast<DIR *>(Folder));
}

void demangle(const char *Mangled, char *Name, size_t Room) {
  char *Text = __ot_demangle ? __ot_demangle(Mangled) : nullptr;
  snprintf(Name, Room, "%s", Text ? Text : Mangled);
  free(Text);
}

} // namespace __ot
