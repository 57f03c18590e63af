/* What a program and the runtime share of a guarantee. Include
 * <overthrow/guarantee.h>. */
#ifndef OVERTHROW_GUARANTEE_ABI_H
#define OVERTHROW_GUARANTEE_ABI_H

#include <stddef.h>

#ifndef OT_GUARANTEE_API
#define OT_GUARANTEE_API __attribute__((weak, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): these are named as C names them.
 */

/* Each function is given `data`, and has to return: no longjmp. */
typedef struct ot_guarantee {
  /* Gives an equal object each time, or null if it cannot. */
  void *(*make)(void *data);
  /* Returns 0 for success. */
  int (*operate)(void *object, void *data);
  void (*destroy)(void *object, void *data);
  /* The rest may be null. This one returns nonzero if the object is good. */
  int (*holds)(void *object, void *data);
  /* Asks for the strong guarantee. Returns nonzero if the two are equal. */
  int (*equals)(void *first, void *second, void *data);
  /* Writes the object as a string, to show a difference. */
  void (*describe)(void *object, char *text, size_t room, void *data);
  void *data;
} ot_guarantee;

typedef struct ot_guarantee_result {
  int passed;
  /* How many allocations were failed. The check stops at the first fault. */
  unsigned failures;
  /* What happened, in lines for a person to read. */
  char text[8192];
} ot_guarantee_result;

/* The runtime's part. Returns 0 if there is no runtime. */
OT_GUARANTEE_API int ot_explore_guarantee(const ot_guarantee *subject,
                                          ot_guarantee_result *result);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
