// The names by which the systems' own code is known.
#ifndef OT_SYMBOLS_SYSTEMCODE_H
#define OT_SYMBOLS_SYSTEMCODE_H

#include "symbols/Frame.h"

namespace ot {

/// Whether the code is the system's or a test framework's.
bool isSystemCode(const Frame &Candidate);
/// The C library, or an allocator that checks its calls as that does.
bool isCLibraryCode(const Frame &Candidate);
bool isAssertionHandler(const Frame &Candidate);

/// These go by a program's last words, where its functions have no names.
bool isAssertionMessage(std::string_view Line);
bool isCLibraryComplaint(std::string_view Line);

} // namespace ot

#endif
