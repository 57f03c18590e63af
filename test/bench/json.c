// json RECORDS ROUNDS: round trips of one document, which stop at an error.
#include "document.h"

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  char *Text = makeDocument(atoi(Argv[1]));
  bool Ok = Text != NULL;
  for (int Left = atoi(Argv[2]); Ok && Left > 0; --Left)
    Ok = roundTrip(Text);
  free(Text);
  return !Ok;
}
