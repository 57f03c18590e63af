// The hooks of asprintf and its kin.
#include "hooks/OuterCall.h"
#include "platform/Libc.h"

namespace __ot {

static int format(const Call &Info, char **Result, int Level,
                  const char *Format, va_list Arguments) {
  OuterCall Outer;
  if (!beginOuterCall(Outer, Info))
    return -1;
  int Length = formatFortified(Result, Level, Format, Arguments);
  endOuterCall(Outer, Length < 0 ? nullptr : *Result, Length + size_t{1});
  return Length;
}

} // namespace __ot

using namespace __ot;

int __ot_asprintf(char **Result, const char *Format, ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  int Length =
      format(OT_HOOKED_CALL_WITH(Asprintf, UnknownSize, Result, Format), Result,
             0, Format, Arguments);
  va_end(Arguments);
  return Length;
}

int __ot_asprintf_chk(char **Result, int Level, const char *Format,
                      ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  int Length =
      format(OT_HOOKED_CALL_WITH(Asprintf, UnknownSize, Result, Format), Result,
             Level, Format, Arguments);
  va_end(Arguments);
  return Length;
}

int __ot_vasprintf(char **Result, const char *Format, va_list Arguments,
                   ot_site Site) {
  return format(OT_HOOKED_CALL_WITH(Vasprintf, UnknownSize, Result, Format),
                Result, 0, Format, Arguments);
}

int __ot_vasprintf_chk(char **Result, int Level, const char *Format,
                       va_list Arguments, ot_site Site) {
  return format(OT_HOOKED_CALL_WITH(Vasprintf, UnknownSize, Result, Format),
                Result, Level, Format, Arguments);
}
