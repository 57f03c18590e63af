/* Marks the parts of a program in which allocations may fail.
 *
 * The functions are weak: a program built without Overthrow still links, and
 * finds their addresses null. Any thread may call them, in any order. */
#ifndef OVERTHROWER_H
#define OVERTHROWER_H

#ifndef OVERTHROWER_API
#define OVERTHROWER_API __attribute__((weak, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the OVERTHROWER_* variables, restarts the count of allocations and
 * prints the settings in a form that reproduces the run. */
OVERTHROWER_API void activateOverthrower(void);

/* Stops failing. Lists, forgets and counts the blocks that were allocated while
 * active and unpaused and are not yet freed. Clears this thread's pauses. */
OVERTHROWER_API unsigned deactivateOverthrower(void);

/* Spares this thread's next `Count` allocations, or all of them until resumed
 * if it is 0. Pauses nest 16 deep. */
OVERTHROWER_API void pauseOverthrower(unsigned Count);

/* Ends this thread's innermost pause. */
OVERTHROWER_API void resumeOverthrower(void);

#ifdef __cplusplus
}
#endif

#endif
