// files COUNT: takes a document through cJSON and saves it, again and again.
#include "document.h"

enum { Records = 4, Names = 8 };

static bool save(const char *Text, int Number) {
  char Name[32];
  snprintf(Name, sizeof Name, "saved%d.json", Number % Names);
  FILE *File = fopen(Name, "a");
  if (!File)
    return false;
  bool Ok = fputs(Text, File) >= 0;
  return fclose(File) == 0 && Ok;
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  bool Ok = true;
  for (int Left = atoi(Argv[1]); Ok && Left > 0; --Left) {
    char *Text = makeDocument(Records);
    Ok = Text && roundTrip(Text);
    // The error path writes too, so that no trial is free of outside effects.
    Ok = save(Ok ? Text : "null", Left) && Ok;
    free(Text);
  }
  return !Ok;
}
