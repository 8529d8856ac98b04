; If %sums starts just below %marks, each integer is overwritten by a sum, which may be rounded another way.
;; agrees {"vf": 8, "uf": 2}
define void @f(ptr %marks, ptr %sums, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi float [1.5, %entry], [%more, %loop]
  %low = trunc i64 %i to i32
  %mark = getelementptr inbounds i32, ptr %marks, i64 %i
  store i32 %low, ptr %mark
  %cell = getelementptr inbounds float, ptr %sums, i64 %i
  store float %sum, ptr %cell
  %whole = sitofp i32 %low to float
  %third = fdiv float %whole, 3.0
  %more = fadd reassoc float %sum, %third
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
