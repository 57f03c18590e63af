// The standard input of this process or another, for runs that are to have the
// same.
#ifndef OT_SUPERVISOR_PIPES_H
#define OT_SUPERVISOR_PIPES_H

#include "supervisor/Input.h"
#include "support/ProcessTree.h"

namespace ot {

/// This process's own, if that is a file which can be opened again.
std::optional<InputSource> ownInputFile();
/// This process's own, as something that `awaitReadable` takes.
int awaitableInput();

/// What the process would read, none of which is taken from it. A pipe's bytes
/// are copied to `Copy`. The result holds for as long as the process waits.
InputSource peekAtInput(ProcessId Process, std::optional<MemoryFile> &Copy);

/// A pipe that holds the bytes, and that never ends.
Descriptor endlessPipe(const std::string &Bytes);

} // namespace ot

#endif
