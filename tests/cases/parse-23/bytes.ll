; Loops that move bytes, as a copy of a struct or of a union may.

define void @copy_marked(ptr noalias %to, ptr noalias %from, ptr noalias %marks, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %mark.at = getelementptr inbounds [4 x i8], ptr %marks, i64 %i
  %mark = load i32, ptr %mark.at, align 4
  %is.marked = icmp sgt i32 %mark, 0
  br i1 %is.marked, label %copy, label %latch

copy:
  %from.at = getelementptr inbounds [8 x i8], ptr %from, i64 %i
  %raw = load b64, ptr %from.at, align 8
  br label %latch

latch:
  %kept = phi b64 [ %raw, %copy ], [ 7, %loop ]
  %to.at = getelementptr inbounds [8 x i8], ptr %to, i64 %i
  store b64 %kept, ptr %to.at, align 8
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end

end:
  ret void
}

define i32 @shift_and_sum(ptr noalias %to, ptr noalias %from, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %previous = phi b32 [ 0, %entry ], [ %raw, %loop ]
  %from.at = getelementptr inbounds [8 x i8], ptr %from, i64 %i
  %raw = load b32, ptr %from.at, align 4
  %number = bitcast b32 %raw to i32
  %added = add i32 %sum, %number
  %to.at = getelementptr inbounds [4 x i8], ptr %to, i64 %i
  store b32 %previous, ptr %to.at, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end

end:
  ret i32 %added
}

define void @addresses(ptr noalias %to, ptr %base, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %pointer = getelementptr i8, ptr %base, i64 %i
  %raw = bitcast ptr %pointer to b64
  %to.at = getelementptr inbounds [8 x i8], ptr %to, i64 %i
  store b64 %raw, ptr %to.at, align 8
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end

end:
  ret void
}
