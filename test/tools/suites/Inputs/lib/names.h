// A library with two bugs, for C and C++ suites.
#ifndef NAMES_H
#define NAMES_H

#ifdef __cplusplus
extern "C" {
#endif

struct names;
struct names *names_new(void);
void names_free(struct names *list);
int names_add(struct names *list, const char *first, const char *last);
int names_count(const struct names *list);
char *names_greeting(const char *name);

#ifdef __cplusplus
}
#endif

#endif
