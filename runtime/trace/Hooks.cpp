#include "overthrow/runtime_abi.h"
void __ot_trace_enter(ot_site) {}
void __ot_trace_exit_void(ot_site) {}
void __ot_trace_exit_int(int64_t, ot_site) {}
void __ot_trace_exit_pointer(const void *, ot_site) {}
void __ot_trace_exit_float(double, ot_site) {}
void __ot_trace_exit_other(ot_site) {}
void __ot_trace_exit_unwind(ot_site) {}
