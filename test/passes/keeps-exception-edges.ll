; RUN: %instrument %s | FileCheck %s

declare i8* @_Znwm(i64)
declare i32* @__Znam(i64)
declare i32 @__gxx_personality_v0(...)

; CHECK-LABEL: define {{.*}} @direct(
; CHECK: %block = invoke {{.*}} @__ot_new(i64 8,
; CHECK-NEXT: to label %done unwind label %cleanup
define i8* @direct() personality i32 (...)* @__gxx_personality_v0 {
  %block = invoke i8* @_Znwm(i64 8) to label %done unwind label %cleanup
done:
  ret i8* %block
cleanup:
  %error = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %error
}

; With typed pointers, the result needs a cast on its way to the phi.
; CHECK-LABEL: define {{.*}} @extra_underscore(
; CHECK: invoke {{.*}} @__ot_new_array(i64 8,
define i32* @extra_underscore(i1 %wanted) personality i32 (...)* @__gxx_personality_v0 {
entry:
  br i1 %wanted, label %allocate, label %done
allocate:
  %block = invoke i32* @__Znam(i64 8) to label %done unwind label %cleanup
done:
  %result = phi i32* [ null, %entry ], [ %block, %allocate ]
  ret i32* %result
cleanup:
  %error = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %error
}

; CHECK-LABEL: define {{.*}} @indirect(
; CHECK: icmp eq {{.*}} %fp, {{.*}}@malloc
; CHECK: call {{.*}} @__ot_malloc(i64 8,
; CHECK: [[OTHER:ot.other[0-9]+]]:
; CHECK-NEXT: %block = invoke {{.*}} %fp(i64 8)
; CHECK-NEXT: to label %ot.return unwind label %cleanup
; CHECK: ot.return:
; CHECK-NEXT: [[MERGED:%[0-9]+]] = phi {{.*}} [ %block, %[[OTHER]] ]
; CHECK: %result = phi {{.*}} [ [[MERGED]], %ot.return ]
; CHECK: %stage = phi i32 [ 1, %[[OTHER]] ]
define i32* @indirect(i32* (i64)* %fp, i1 %wanted) personality i32 (...)* @__gxx_personality_v0 {
entry:
  br i1 %wanted, label %allocate, label %done
allocate:
  %block = invoke i32* %fp(i64 8) to label %done unwind label %cleanup
done:
  %result = phi i32* [ null, %entry ], [ %block, %allocate ]
  ret i32* %result
cleanup:
  %stage = phi i32 [ 1, %allocate ]
  %error = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %error
}
