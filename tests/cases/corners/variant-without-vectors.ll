; No type of this vector function says how many calls it stands for; only its name does.
;; has `call void @tick2` {"vf": 2}
;; agrees {"vf": 2}
;; lacks `call void @tick2` {"vf": 8}
;; lacks `call void @tickx` {"vf": 2, "scalable": true}
declare void @tick(i32) #0
declare void @tick2(i32)
declare void @tickx(i32)
define void @f(i32 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%in, %loop]
  call void @tick(i32 %k)
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %loop
exit:
  ret void
}
attributes #0 = { "vector-function-abi-variant"="_ZGV_LLVM_N2u_tick(tick2),_ZGV_LLVM_Nxu_tick(tickx)" }
