// What the runtime takes from Microsoft's own libraries.
#include "platform/Handles.h"
#include "platform/Modules.h"
#include "support/Compiler.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming): not the runtime's names
extern "C" {
char *__unDName(char *Room, const char *Mangled, int Size, void *(*)(size_t),
                void (*)(void *), unsigned short Flags);
/// Only a program that brings its own has one.
OT_WEAK int closedir(__ot::OpenFolder *);
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

void closeFolder(OpenFolder *Folder) {
  if (closedir)
    closedir(Folder);
}

// The name of a type begins with a dot, as in its descriptor.
void demangle(const char *Mangled, char *Name, size_t Room) {
  // No keywords, result, calling convention, access or kind of member.
  constexpr unsigned short Plainly = 0x2 | 0x4 | 0x10 | 0x80 | 0x200,
                           AsType = 0x2000;
  bool IsType = Mangled[0] == '.';
  char *Text = __unDName(nullptr, Mangled + IsType, 0, malloc, free,
                         Plainly | (IsType ? AsType : 0));
  // The word "class" or "struct" comes first.
  const char *Space = Text && IsType ? strchr(Text, ' ') : nullptr;
  snprintf(Name, Room, "%s", Space ? Space + 1 : Text ? Text : Mangled);
  free(Text);
}

} // namespace __ot
