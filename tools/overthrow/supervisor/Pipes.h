// The standard input of another process, for a run that is to have the same.
#ifndef OT_SUPERVISOR_PIPES_H
#define OT_SUPERVISOR_PIPES_H

#include "supervisor/Input.h"

#include <sys/types.h>

namespace ot {

/// What the process would read, none of which is taken from it. A pipe's bytes
/// are copied to `Copy`. The result holds for as long as the process waits.
InputSource peekAtInput(pid_t Process, std::optional<MemoryFile> &Copy);

/// A pipe that holds the bytes, and that never ends.
Descriptor endlessPipe(const std::string &Bytes);

} // namespace ot

#endif
