#ifndef OT_CHECKS_HANGS_H
#define OT_CHECKS_HANGS_H

namespace __ot {

/// Has each thread record where it is when the supervisor asks.
void answerWhereStuck();

} // namespace __ot

#endif
