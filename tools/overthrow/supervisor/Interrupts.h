// Ctrl-C, SIGTERM and SIGHUP, turned into something that loops can wait for.
#ifndef OT_SUPERVISOR_INTERRUPTS_H
#define OT_SUPERVISOR_INTERRUPTS_H

namespace ot {

/// Also makes a closed pipe or a file size limit an error, not a death.
void catchInterrupts();
/// Gives a forked child the actions that this process started with.
void restoreSignalActions();

/// The latest signal, or zero.
int interruption();
unsigned interruptionCount();
/// Whether the terminal sent it, to the whole foreground group.
bool interruptedByTerminal();
/// Readable for good after the first.
int interruptDescriptor();

} // namespace ot

#endif
