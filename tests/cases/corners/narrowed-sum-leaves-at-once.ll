; A sum that is cut to 8 bits still has all of its start value if the loop leaves in its first iteration.
;; agrees {"vf": 4}
;; agrees {"vf": 4, "tail": "fold"}
@a = global [64 x i32] zeroinitializer
define i32 @f() {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%n, %latch]
  %s = phi i32 [1000, %entry], [%m, %latch]
  %p = getelementptr inbounds i32, ptr @a, i64 %i
  %x = load i32, ptr %p
  %z = icmp eq i32 %x, 0
  br i1 %z, label %out, label %latch
latch:
  %t = add i32 %s, %x
  %m = and i32 %t, 255
  %n = add nuw i64 %i, 1
  %d = icmp eq i64 %n, 64
  br i1 %d, label %out, label %loop
out:
  %r = phi i32 [%s, %loop], [%m, %latch]
  ret i32 %r
}
