// Before version 13, libstdc++ reads a narrow path as Latin-1 and writes it as
// UTF-8. The linker sends the first of these conversions here.
#include <codecvt>

std::codecvt_base::result
widenPath(const void *, std::mbstate_t &State, const char *From,
          const char *FromEnd, const char *&FromNext, wchar_t *To,
          wchar_t *ToEnd,
          wchar_t *&ToNext) __asm__("__wrap_" OT_WIDENING_SYMBOL);

std::codecvt_base::result widenPath(const void *, std::mbstate_t &State,
                                    const char *From, const char *FromEnd,
                                    const char *&FromNext, wchar_t *To,
                                    wchar_t *ToEnd, wchar_t *&ToNext) {
  return std::codecvt_utf8_utf16<wchar_t>().in(State, From, FromEnd, FromNext,
                                               To, ToEnd, ToNext);
}
