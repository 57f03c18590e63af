#include "supervisor/Pipes.h"

namespace ot {

// With no sandbox, no process is taken out of its suite.
InputSource peekAtInput(ProcessId, std::optional<MemoryFile> &) { return {}; }
Descriptor endlessPipe(const std::string &) { return {}; }

} // namespace ot
