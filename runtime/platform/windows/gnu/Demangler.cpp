// An archive member of its own, which only the link of a C++ program asks for.
#include <cxxabi.h>

extern "C" char *__ot_demangle(const char *Mangled) {
  return abi::__cxa_demangle(Mangled, nullptr, nullptr, nullptr);
}
