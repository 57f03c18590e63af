// A sanitizer's operator new wins over the backstop's, which would leave
// std::string and the rest of the C++ library with no point to fail. But the
// sanitizer calls back as the last thing that it does for a block, and an
// exception from there leaves its operator as any failure would.
#include "backstop/Backstop.h"
#include "hooks/Operators.h"
#include "injection/Decision.h"
#include "platform/Allocator.h"

#include <initializer_list>

namespace __ot {

/// Whether one of the nearest frames is a throwing operator new; if so, makes
/// the call that of the operator.
static bool findOperator(Call &Info) {
  static std::atomic<uintptr_t> Known[2];
  RecursionGuard InRuntime;
  Frame At = Info.Caller;
  for (unsigned Depth = 0; Depth < 5 && stepOut(At); ++Depth)
    for (bool IsArray : {false, true}) {
      auto Start =
          reinterpret_cast<uintptr_t>(IsArray ? linkedNewArray : linkedNew);
      constexpr uintptr_t LongestOperator = 4096;
      if (At.Pc != Known[IsArray] && (At.Pc - Start > LongestOperator ||
                                      functionStart(At.Pc - 1) != Start))
        continue;
      Known[IsArray] = At.Pc;
      if (!stepOut(At))
        return false;
      Info = {IsArray ? CallId::NewArray : CallId::New, nullptr, Info.Size, At};
      return true;
    }
  return false;
}

bool failSanitizersNew(Call Info, void *Block) {
  if (isInnerCall(Info) || !findOperator(Info))
    return false;
  try {
    forwardNew(RuntimeSteps, Info, OT_FORM_Plain, Info.Size,
               [&] { return Block; });
  } catch (...) {
    (Info.Id == CallId::New ? linkedDelete : linkedDeleteArray)(Block);
    throw;
  }
  return true;
}

} // namespace __ot
