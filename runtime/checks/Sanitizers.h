#ifndef OT_CHECKS_SANITIZERS_H
#define OT_CHECKS_SANITIZERS_H

namespace __ot {

/// Passes the reports of AddressSanitizer and UndefinedBehaviorSanitizer on to
/// the supervisor, if the program has them.
void relaySanitizerReports();

/// Where AddressSanitizer keeps the locals that `Word` leads to, if it does.
bool findFakeFrame(void *Word, void **Begin, void **End);

} // namespace __ot

#endif
