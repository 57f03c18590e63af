#include "support/Names.h"

#include "support/Compat.h"

#include <cstdlib>

using namespace llvm;

std::string overthrow::readableName(StringRef Symbol) {
  const std::string Terminated = Symbol.str();
  char *Text = demangleMicrosoft(
      Terminated,
      MSDemangleFlags(MSDF_NoAccessSpecifier | MSDF_NoCallingConvention |
                      MSDF_NoReturnType | MSDF_NoMemberType));
  if (!Text)
    return demangle(Terminated);
  std::string Name = Text;
  std::free(Text);
  return Name;
}
