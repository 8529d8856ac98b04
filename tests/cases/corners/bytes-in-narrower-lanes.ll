; The sum may exceed 32,767, so in 16 bits it has to be divided as unsigned. The cube does not fit, and stays wide.
;; agrees {"target": "avx2", "cpu": "znver3", "vf": 16, "uf": 1}
;; has `udiv <16 x i16>` {"target": "avx2", "cpu": "znver3", "vf": 16}
;; has `lshr <16 x i32>` {"target": "avx2", "cpu": "znver3", "vf": 16}
define void @f(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %pa = getelementptr inbounds i8, ptr %a, i64 %i
  %pb = getelementptr inbounds i8, ptr %b, i64 %i
  %byte = load i8, ptr %pa
  %x = zext i8 %byte to i32
  %square = mul nuw nsw i32 %x, %x
  %sum = add nuw nsw i32 %square, %x
  %mean = sdiv i32 %sum, 257
  %low = trunc i32 %mean to i8
  store i8 %low, ptr %pa
  %cube = mul nuw nsw i32 %square, %x
  %top = lshr i32 %cube, 12
  %high = trunc i32 %top to i8
  store i8 %high, ptr %pb
  %next = add nuw nsw i64 %i, 1
  %done = icmp sge i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
