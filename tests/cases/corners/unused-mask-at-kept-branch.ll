; Nothing in %either needs its mask, which is joined from the two ways of a kept branch, and then removed.
;; agrees {"vf": 2, "branches": "keep-uniform"}
define void @f(ptr noalias %a, i32 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %first, label %latch
first:
  %uniform = icmp sgt i32 %k, 3
  br i1 %uniform, label %either, label %second
second:
  %y = load i32, ptr %at
  %large = icmp sgt i32 %x, 9
  br i1 %large, label %either, label %join
either:
  br label %join
join:
  %unused = phi i32 [ %y, %second ], [ %x, %either ]
  br label %latch
latch:
  store i32 %k, ptr %at
  %next = add i64 %i, 1
  %done = icmp sge i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
