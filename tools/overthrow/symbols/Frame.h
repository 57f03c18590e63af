#ifndef OT_SYMBOLS_FRAME_H
#define OT_SYMBOLS_FRAME_H

#include <cstdint>
#include <string>
#include <vector>

namespace ot {

/// One call in a stack. What is unknown is empty or zero.
struct Frame {
  /// Without its parameters and template arguments.
  std::string Function;
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The name of the executable or library, and the address in it.
  std::string Module;
  uint64_t Offset = 0;
  /// As opposed to the system's libraries and headers.
  bool IsUsers = false;
  /// Whether it is in a test program's tests, and not in the code that they
  /// test.
  bool IsTest = false;
  /// What is done with the call's result, as in overthrow/flows.h.
  uint16_t Flows = 0;

  /// "FILE:LINE:COLUMN", or as much as is known.
  std::string location() const;
  bool isSameFunction(const Frame &Other) const {
    return Function == Other.Function && Module == Other.Module;
  }
  bool isSameCall(const Frame &Other) const {
    return isSameFunction(Other) && Line == Other.Line &&
           Column == Other.Column && (Line || Offset == Other.Offset);
  }
};

/// Innermost first, inlined calls included.
using Stack = std::vector<Frame>;

/// The innermost frame of the user's, or failing that any; null if it is empty.
const Frame *firstUsersFrame(const Stack &Frames);

/// The function's name, less the number that a framework gives a test.
std::string stableName(const Frame &At);

/// Reads a site of runtime_abi.h.
Frame parseSite(std::string_view Site);
bool isSameStack(const Stack &A, const Stack &B);

} // namespace ot

#endif
