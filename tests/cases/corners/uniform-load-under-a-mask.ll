; One scalar load serves all lanes, but only if one of them is on.
;; agrees {"target": "avx2", "cpu": "znver3", "vf": 8}
;; agrees {"target": "avx2", "cpu": "znver3", "vf": 4, "uf": 2, "tail": "fold"}
;; agrees {"target": "rvv"}
;; lacks `masked.gather` {"target": "avx2", "conditions": "random"}
;; lacks `masked.gather` {"target": "sve"}
define void @f(ptr noalias %a, ptr noalias %c, ptr noalias %one, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %pc = getelementptr inbounds i32, ptr %c, i64 %i
  %x = load i32, ptr %pc
  %pa = getelementptr inbounds i32, ptr %a, i64 %i
  %is = icmp sgt i32 %x, 0
  br i1 %is, label %then, label %latch
then:
  %y = load i32, ptr %one
  store i32 %y, ptr %pa
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp sge i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
