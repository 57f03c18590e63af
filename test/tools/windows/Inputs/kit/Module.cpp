#include "Module.h"

#pragma comment(lib, "vcruntime")
#pragma comment(lib, "ucrt")
#pragma comment(lib, "kernel32")
#pragma comment(lib, "winpthread")
#pragma comment(lib, "mingwex")
#pragma comment(lib, "gcc")
#pragma comment(linker,                                                        \
                "/include:___chkstk_ms /alternatename:__chkstk=___chkstk_ms")
#pragma comment(                                                               \
    linker,                                                                    \
    "/include:__intrinsic_setjmp /alternatename:_setjmp=__intrinsic_setjmp")

// The linker sorts the parts of a section by what follows the dollar sign.
#define PLACED(Name) __attribute__((section(Name), used))
using Constructor = void (*)();
PLACED(".CRT$XCA") extern const Constructor FirstConstructor = nullptr;
PLACED(".CRT$XCZ") extern const Constructor LastConstructor = nullptr;
PLACED(".CRT$XLA") extern const PIMAGE_TLS_CALLBACK FirstCallback = nullptr;
PLACED(".CRT$XLZ") extern const PIMAGE_TLS_CALLBACK LastCallback = nullptr;
PLACED(".tls") char FirstVariable;
PLACED(".tls$ZZZ") char LastVariable;

_onexit_table_t *ExitHandlers;

extern "C" {
void _initterm(const Constructor *, const Constructor *);

int _fltused;
ULONG _tls_index;
extern const struct {
  const void *First, *Last, *Index, *Callbacks;
  DWORD Unused[2];
} _tls_used = {&FirstVariable, &LastVariable, &_tls_index, &FirstCallback + 1};

// winpthreads takes these from MinGW's start-up code.
LONG _gnu_exception_handler(void *) { return EXCEPTION_CONTINUE_SEARCH; }
void _fpreset() {}

int atexit(void (*Handler)()) {
  return ExitHandlers
             ? _register_onexit_function(ExitHandlers, (_onexit_t)Handler)
             : _crt_atexit(Handler);
}
}

void runConstructors() { _initterm(&FirstConstructor, &LastConstructor); }
