// The wrappers ask for the mock of each hooked function that a link wraps, but
// a program with no use for the function need not have one. Only then is this
// member of the archive linked.
#include "support/Compiler.h"

#include <cstddef>

#define OT_PASS_ON(Result, Name, Parameters, Arguments)                        \
  OT_WEAK OT_EXPORT Result __real_##Name Parameters;                           \
  OT_WEAK OT_HIDDEN Result __wrap_##Name Parameters {                          \
    return __real_##Name Arguments;                                            \
  }

extern "C" {
OT_PASS_ON(void *, reallocarray, (void *Block, size_t Count, size_t Size),
           (Block, Count, Size))
OT_PASS_ON(char *, strdup, (const char *Text), (Text))
OT_PASS_ON(char *, strndup, (const char *Text, size_t Limit), (Text, Limit))
OT_PASS_ON(wchar_t *, wcsdup, (const wchar_t *Text), (Text))
}
