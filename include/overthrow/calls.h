// The intercepted functions of calls.def, as the runtime and the tools see
// them.
#ifndef OVERTHROW_CALLS_H
#define OVERTHROW_CALLS_H

#include <cstdint>

namespace __ot {

enum class CallId : uint16_t {
#define OT_CALL(Id, Name, Hook, Role, Symbol) Id,
#include "overthrow/calls.def"
};

/// Takes a raw number, since records may hold anything.
inline const char *callName(uint64_t Id) {
  static constexpr const char *Names[] = {
#define OT_CALL(Id, Name, Hook, Role, Symbol) Name,
#include "overthrow/calls.def"
  };
  return Id < sizeof Names / sizeof *Names ? Names[Id] : "call";
}

inline const char *callName(CallId Id) {
  return callName(static_cast<uint64_t>(Id));
}

constexpr bool isOperatorNew(CallId Id) {
  return Id >= CallId::New && Id <= CallId::NewArrayAlignedNothrow;
}

} // namespace __ot

#endif
