#ifndef OT_SUPPORT_PRINT_H
#define OT_SUPPORT_PRINT_H

namespace __ot {

/// Writes one line to standard error, in one piece and past stdio. Keeps errno.
__attribute__((format(printf, 1, 2))) void printLine(const char *Format, ...);
__attribute__((format(printf, 2, 3))) void printLineTo(int Descriptor,
                                                       const char *Format, ...);

} // namespace __ot

#endif
