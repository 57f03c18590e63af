// What the code for Windows shares. The manifest of overthrow.exe makes UTF-8
// the code page of every call that takes narrow text.
#ifndef OT_SUPPORT_WINDOWS_WIN32_H
#define OT_SUPPORT_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "support/Descriptor.h"
#include "support/ProcessTree.h"
#include "support/Subprocess.h"

namespace ot {

HANDLE handleOf(int Number);
/// Empty, with errno set, if the call that made the handle has failed.
Descriptor adopt(HANDLE Made);
/// From the last error.
void setErrno();

/// A job object, whose processes end with it, and so with this process.
Descriptor makeJob(DWORD MoreLimits = 0);
std::vector<ProcessId> membersOf(HANDLE Job);
/// Makes this process the first member of a job, which `ownProcesses` lists.
void enterOwnJob();

/// In the job, if there is one, from its first instruction on. Empty, with
/// errno set, on an error.
Descriptor createProcess(const Helper &Program, HANDLE Job = nullptr);
/// The arguments as the C library's start-up code takes them apart again.
std::string quoteArgument(std::string_view Word);

} // namespace ot

#endif
