// Gives each argument to the harness, as a fuzzer would an input.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

int main(int Count, char **Inputs) {
  for (int I = 1; I < Count; ++I)
    printf("result %d\n", LLVMFuzzerTestOneInput((const uint8_t *)Inputs[I],
                                                 strlen(Inputs[I])));
}
