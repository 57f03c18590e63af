/* The headers that the examples of docs/reference/findings.md leave out. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <new>
#include <string>
#endif
