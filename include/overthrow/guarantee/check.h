/* The C form of a check. Include <overthrow/guarantee.h>. */
#ifndef OVERTHROW_GUARANTEE_CHECK_H
#define OVERTHROW_GUARANTEE_CHECK_H

#include "abi.h"

#include <string.h>

/* NOLINTBEGIN(readability-identifier-naming): named as C names them. */
static __inline__ ot_guarantee_result
ot_check_guarantee(const ot_guarantee *subject) {
  ot_guarantee_result result;
  const char *text = "The object could not be made.";
  memset(&result, 0, sizeof result);
  if (!subject->make || !subject->operate || !subject->destroy) {
    text = "A guarantee needs make, operate and destroy.";
  } else if (ot_explore_guarantee && ot_explore_guarantee(subject, &result)) {
    return result;
  } else {
    void *object = subject->make(subject->data);
    if (object) {
      if (subject->operate(object, subject->data) != 0) {
        text = "The operation fails though no allocation does.";
      } else if (subject->holds && !subject->holds(object, subject->data)) {
        text = "The invariant does not hold though no allocation fails.";
      } else {
        text = "The operation ran once, and no allocation was failed: the "
               "executable was built without Overthrow.";
        result.passed = 1;
      }
      subject->destroy(object, subject->data);
    }
  }
  memcpy(result.text, text, strlen(text) + 1);
  return result;
}
/* NOLINTEND(readability-identifier-naming) */

#endif
