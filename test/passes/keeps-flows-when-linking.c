// REQUIRES: ld.lld
// RUN: %clang -fpass-plugin=%plugin -g -O2 -fdata-sections -Wl,--gc-sections %s -o %t.out && %check-flows
// RUN: %clang -fpass-plugin=%plugin -g -O2 -flto -fuse-ld=lld -Wl,--gc-sections %s -o %t.out && %check-flows
// RUN: %clang -fpass-plugin=%plugin -g -O2 -flto=thin -fuse-ld=lld -Wl,--gc-sections %s -o %t.out && %check-flows

int puts(const char *);
const char __ot_requires_abi_v1 = 0;
char __ot_watching;
int __ot_intercept(void) { return 0; }

int main(void) {
  return puts(""); // puts: Returned
}
