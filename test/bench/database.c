// database ROWS [STRIDE|last|throughout]: fills and queries SQLite in memory,
// and stops at an error. With either word, it appends to the file "log".
#include "common.h"

#include <sqlite3.h>

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static long Stride;
static sqlite3_mem_methods Usual;

KEEP_FRAME static void *sampledMalloc(int Size) { return Usual.xMalloc(Size); }

KEEP_FRAME static void *sampledRealloc(void *Block, int Size) {
  return Usual.xRealloc(Block, Size);
}

static void *allocate(int Size) {
  return isSampled(Stride) ? sampledMalloc(Size) : Usual.xMalloc(Size);
}

static void *reallocate(void *Block, int Size) {
  return isSampled(Stride) ? sampledRealloc(Block, Size)
                           : Usual.xRealloc(Block, Size);
}

static void sampleAllocations(void) {
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &Usual);
  sqlite3_mem_methods Methods = Usual;
  Methods.xMalloc = allocate;
  Methods.xRealloc = reallocate;
  sqlite3_config(SQLITE_CONFIG_MALLOC, &Methods);
}

static void note(const char *Line) {
  int Log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
  dprintf(Log, "%s\n", Line);
  close(Log);
}

static bool execute(sqlite3 *Database, const char *Sql) {
  return sqlite3_exec(Database, Sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool work(sqlite3 *Database, int Rows, bool Logs) {
  if (!execute(Database,
               "CREATE TABLE item(id INTEGER PRIMARY KEY, name, size);"
               "CREATE INDEX by_name ON item(name); BEGIN"))
    return false;
  for (int I = 0; I < Rows; ++I) {
    char Sql[100];
    snprintf(Sql, sizeof Sql, "INSERT INTO item VALUES(%d, 'item %d', %d)", I,
             I * 7919 % 1000, I % 97);
    if (!execute(Database, Sql))
      return false;
    if (Logs && I % 50 == 0)
      note(Sql);
  }
  return execute(Database,
                 "COMMIT; SELECT name, sum(size) FROM item GROUP BY name;"
                 "UPDATE item SET size = size + 1 WHERE id % 3 = 0;"
                 "DELETE FROM item WHERE size > 90");
}

int main(int Argc, char **Argv) {
  if (Argc < 2 || Argc > 3)
    return 2;
  if (Argc == 3 && (Stride = atol(Argv[2])) > 0)
    sampleAllocations();
  // Otherwise most small blocks would come from SQLite's own pool.
  sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
  bool Logs = Argc == 3 && !Stride;
  sqlite3 *Database = NULL;
  bool Ok =
      sqlite3_open(":memory:", &Database) == SQLITE_OK &&
      work(Database, atoi(Argv[1]), Logs && strcmp(Argv[2], "throughout") == 0);
  sqlite3_close(Database);
  sqlite3_shutdown();
  if (Logs)
    note(Ok ? "done" : "failed");
  return !Ok;
}
