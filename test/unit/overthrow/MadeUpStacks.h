#ifndef OT_TEST_UNIT_OVERTHROW_MADEUPSTACKS_H
#define OT_TEST_UNIT_OVERTHROW_MADEUPSTACKS_H

#include "overthrow/flows.h"
#include "report/Report.h"

/// A call in the user's code. `Flows` says what is done with its result.
inline ot::Frame call(const char *Function, unsigned Line, uint16_t Flows = 0,
                      unsigned Column = 1) {
  return {Function, "made-up.c", Line,  Column, "program",
          0,        true,        false, Flows};
}

inline ot::FailedCall failure(ot::Stack Frames) {
  return {"malloc", 8, std::move(Frames)};
}

/// "FUNCTION:LINE" of the first frame; a whole function has line 0.
inline std::string top(const ot::Stack &Frames) {
  return Frames.empty()
             ? ""
             : fmt::format("{}:{}", Frames[0].Function, Frames[0].Line);
}

#endif
