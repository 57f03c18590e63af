; RUN: %instrument %s | FileCheck %s

target datalayout = "e-m:o-i64:64-i128:128-n32:64-S128"
target triple = "arm64-apple-macosx12.0.0"

; CHECK: @ot.site = {{.*}} section "__TEXT,ot_sites", align 1

declare i8* @"\01_realpath$DARWIN_EXTSN"(i8*, i8*)

; CHECK: call {{.*}} @__ot_realpath(
define i8* @labelled(i8* %path) {
  %resolved = call i8* @"\01_realpath$DARWIN_EXTSN"(i8* %path, i8* null)
  ret i8* %resolved
}

; A comparison with a function that the system lacks would not link.
; CHECK: icmp eq {{.*}} @calloc
; CHECK-NOT: memalign
define i8* @indirect(i8* (i64, i64)* %fp) {
  %block = call i8* %fp(i64 1, i64 2)
  ret i8* %block
}
