// What an executable and a DLL both do at their start.
#include <process.h>
#include <stdlib.h>
#include <windows.h>

void runConstructors();
/// Null in an executable, whose handlers the C library keeps.
extern _onexit_table_t *ExitHandlers;
