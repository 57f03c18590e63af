// This process, and what systems spell differently.
#ifndef OT_SUPPORT_SYSTEM_H
#define OT_SUPPORT_SYSTEM_H

#include <string>

namespace ot {

/// Comes first in main.
void prepareProcess();
/// Makes the standard input empty.
void dropInput();

char **ownVariables();
/// Null removes the variable.
void setOwnVariable(const char *Name, const char *Value);
/// The path of the running executable. Throws if it cannot be found.
std::string ownExecutable();

/// "ENOMEM" for ENOMEM; null for an unknown number.
const char *errorSymbol(int Number);

// The last two serve the compiler wrappers, which Windows does not have.

/// The path of a file with this text, which lasts until this process ends, even
/// across exec. Empty on failure.
std::string inheritedFile(std::string_view Text);

/// Searches PATH for the first argument. Safe after vfork.
void execute(char **Arguments, char **Variables);

} // namespace ot

#endif
