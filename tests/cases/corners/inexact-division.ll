; The exact division must not take the result of the one that may be inexact.
;; has `fsub <2 x double> %v` {"vf": 2}
define void @f(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%in, %loop]
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %p
  %f = bitcast i64 %x to double
  %u = fdiv double 1.0, %f, !fpmath !0
  %v = fdiv double 1.0, %f
  %w = fsub double %v, %u
  %y = bitcast double %w to i64
  %q = getelementptr inbounds i64, ptr %p, i64 0
  store i64 %y, ptr %q
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %loop
exit:
  ret void
}
!0 = !{float 2.5}
