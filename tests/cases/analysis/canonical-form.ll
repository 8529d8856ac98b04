;; Added the preheader %loop.preheader, for code that runs once before the loop.
;; Joined 2 backedges in the one latch %loop.backedge.
;; Added the exit block %joined.loopexit, which only the loop reaches.
;; %i is used after the loop, so it now leaves through the phi %i.lcssa.
;; %i is used after the loop, so it now leaves through the phi %i.lcssa2.
;; %i = {0,+,1}
;; blocker: The number of iterations cannot be computed before the loop starts: no exit that every iteration tests compares a counter with a limit that stays the same.
define i32 @untidy(i1 %skip, i32 %n) {
entry:
  br i1 %skip, label %after, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %odd ], [ %i.next, %even ]
  %i.next = add i32 %i, 1
  %low = trunc i32 %i to i1
  br i1 %low, label %odd, label %even
odd:
  %done = icmp eq i32 %i, %n
  br i1 %done, label %left, label %loop
even:
  %stop = icmp eq i32 %i, 100
  br i1 %stop, label %joined, label %loop
left:
  br label %joined
joined:
  %twice = add i32 %i, %i
  br label %after
after:
  %result = phi i32 [ 0, %entry ], [ %twice, %joined ]
  ret i32 %result
}

;; blocker: The loop is entered by `indirectbr`, whose edges cannot be rerouted.
define void @computed_goto(ptr %target) {
entry:
  indirectbr ptr %target, [label %loop]
loop:
  br label %loop
}
