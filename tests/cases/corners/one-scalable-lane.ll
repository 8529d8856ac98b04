; `vscale` lanes may be more than a dependence allows.
;; agrees {"vf": 1, "scalable": true}
;; agrees {"vf": 1, "scalable": true, "target": "rvv", "tail": "epilogue"}
;; lacks `vscale` {"vf": 1, "scalable": true}
define void @f(ptr %a, i64 %n) {
entry:
  %g = icmp sgt i64 %n, 0
  br i1 %g, label %ph, label %exit
ph:
  br label %loop
loop:
  %i = phi i64 [0, %ph], [%in, %loop]
  %p = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %p
  %y = add i64 %x, 1
  %q = getelementptr inbounds i64, ptr %p, i64 2
  store i64 %y, ptr %q
  %in = add nuw nsw i64 %i, 1
  %d = icmp eq i64 %in, %n
  br i1 %d, label %exit, label %loop
exit:
  ret void
}
