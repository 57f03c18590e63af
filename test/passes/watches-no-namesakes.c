// RUN: %front-end %s | %instrument | FileCheck %s --implicit-check-not=__ot_watch

struct Parser;
int accept(struct Parser *, int Token);
void close(int);
int fopen(const char *, const char *);
int dup(int Number) { return Number; }
static int pipe(int *Ends) { return *Ends; }

// CHECK: define {{.*}} @parse(
int parse(struct Parser *P, int *Ends) {
  close(1);
  return accept(P, 1) + fopen("", "") + dup(1) + pipe(Ends);
}
