// How a traced function's result reads, in the log and in reports alike.
#ifndef OVERTHROW_STEPS_H
#define OVERTHROW_STEPS_H

#include "overthrow/records.h"

#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace __ot::protocol {

struct ValueText {
  /// Empty for a step that has no value.
  char Text[32] = "";

  ValueText(Step What, uint64_t Value) {
    if (What == Step::Bool)
      set(Value ? "true" : "false");
    else if (What == Step::Other)
      set("a value");
    else if (What == Step::Pointer && !Value)
      set("null");
    else if (What == Step::Pointer && !isErrorPointer(Value))
      snprintf(Text, sizeof Text, "%#" PRIx64, Value);
    else if (What == Step::Signed || What == Step::Pointer)
      snprintf(Text, sizeof Text, "%" PRId64, static_cast<int64_t>(Value));
    else if (What == Step::Unsigned)
      snprintf(Text, sizeof Text, "%" PRIu64, Value);
    else if (What == Step::Float)
      setNumber(Value);
  }

private:
  void set(const char *Word) { snprintf(Text, sizeof Text, "%s", Word); }
  void setNumber(uint64_t Bits) {
    double Number;
    memcpy(&Number, &Bits, sizeof Number);
    snprintf(Text, sizeof Text, "%.15g", Number);
  }
};

} // namespace __ot::protocol

#endif
