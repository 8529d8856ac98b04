; As a signed bit 1 is -1, so a lane that is off must not divide its own bit by that.
;; agrees {"vf": 4, "scalable": true, "target": "sve"}
;; agrees {"vf": 4, "scalable": true, "target": "rvv", "tail": "evl"}
;; agrees {"vf": 4, "tail": "fold"}
;; lacks `sdiv <` {"vf": 4, "scalable": true, "target": "sve"}
;; lacks `srem <` {"vf": 4, "scalable": true, "target": "sve"}
define void @f(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %odd = trunc i32 %x to i1
  br i1 %odd, label %latch, label %even
even:
  %quotient = sdiv i1 %odd, true
  %remainder = srem i1 %odd, true
  %either = or i1 %quotient, %remainder
  %wide = zext i1 %either to i32
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %wide, ptr %to
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
