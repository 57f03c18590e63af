// Each way in which a failure can spoil a file, beside its correct twin.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 -w %s -o program && exec < /dev/null
// RUN: sweep() { rm -rf home && mkdir home && (cd home && echo 'some text' | tee a > b && %overthrow sweep "$@" | grep -E '^[a-z-]+: .*trials?\)|findings?\.$' | grep -v '^note'; true); }
// RUN: for engine in fork rerun; do for way in rows log temporary folder rewrite backup cut pack packCarefully cache records pid spool; do echo "$way:"; sweep --engine $engine -- ../program $way; done | FileCheck %s || exit 1; done
// CHECK-LABEL: rows:
// CHECK-NEXT: wrong-output: the usual exit status, with out different
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: log:
// CHECK-NEXT: No findings.
// CHECK-LABEL: temporary:
// CHECK-NEXT: file-leak: the file out.* is left behind
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: folder:
// CHECK-NEXT: file-leak: the folder work and 1 other are left behind
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: rewrite:
// CHECK-NEXT: data-loss: a, of 10 bytes, is left empty
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: backup:
// CHECK-NEXT: No findings.
// CHECK-LABEL: cut:
// CHECK-NEXT: data-loss: a, of 10 bytes, is cut short
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: pack:
// CHECK-NEXT: data-loss: a, of 10 bytes, is removed, though a.z is not whole
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: packCarefully:
// CHECK-NEXT: No findings.
// CHECK-LABEL: cache:
// CHECK-NEXT: data-loss: a, of 10 bytes, is removed (
// CHECK-NEXT: 1 finding.
// CHECK-LABEL: records:
// CHECK-NEXT: No findings.
// CHECK-LABEL: pid:
// CHECK-NEXT: No findings.
// CHECK-LABEL: spool:
// CHECK-NEXT: data-loss: a, of 10 bytes, is removed, though the output is not whole

// RUN: sweep --ignore-file 'ou?' -- ../program rows | grep 'No findings'

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAY(Name) (strcmp(Words[1], Name) == 0)

static int fails(void) {
  void *volatile Block = malloc(8);
  free(Block);
  return !Block;
}

static void put(const char *Path, int Flags, const char *Text) {
  int File = open(Path, O_WRONLY | O_CREAT | Flags, 0600);
  write(File, Text, strlen(Text));
  close(File);
}

static void look(const char *Path) { close(open(Path, O_RDONLY)); }

static int pack(const char *From, const char *To, int IsCareful) {
  look(From);
  put(To, 0, "begun");
  int Failed = fails();
  if (!Failed)
    put(To, O_APPEND, " and finished");
  if (!Failed || !IsCareful)
    unlink(From);
  return Failed;
}

int main(int Count, char **Words) {
  char Name[] = "out.XXXXXX";
  if (WAY("rows"))
    put("out", 0, fails() ? "one\n" : "one\ntwo\n");
  if (WAY("log"))
    put("log", O_APPEND, fails() ? "trying again\nslow\n" : "fast\n");
  if (WAY("temporary")) {
    close(mkstemp(Name));
    if (fails())
      return put("error.log", 0, "failed\n"), 1;
    rename(Name, "out");
  }
  if (WAY("folder")) {
    mkdir("work", 0700);
    put("work/part", 0, "");
    return fails() || unlink("work/part") || rmdir("work");
  }
  if (WAY("rewrite") || WAY("backup") || WAY("cut")) {
    look("a");
    if (WAY("backup"))
      rename("a", "a.old");
    put("a", O_TRUNC, WAY("cut") ? "other" : "");
    if (fails())
      return 1;
    put("a", O_APPEND, " text, which is longer");
  }
  if (WAY("pack") || WAY("packCarefully"))
    return pack("a", "a.z", !WAY("pack")) || pack("b", "b.z", !WAY("pack"));
  if (WAY("pid") || WAY("spool")) {
    look("a");
    if (WAY("pid"))
      put("a", O_TRUNC, "123");
    unlink("a");
    if (fails())
      return 1;
    puts("SOME TEXT");
  }
  if (WAY("cache")) {
    look("a");
    if (fails())
      unlink("a");
  }
  for (int Record = 0; WAY("records") && Record < 3; ++Record) {
    look("a");
    if (fails())
      return 1;
    put("a", O_APPEND, "record\n");
  }
  return 0;
}
