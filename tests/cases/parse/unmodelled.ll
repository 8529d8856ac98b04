; Instructions that are carried through as text, with their operands and blocks.

declare i32 @work(i32)
declare i32 @personality(...)

define i32 @exceptions(i32 %n) personality ptr @personality {
entry:
  %result = invoke noundef i32 @work(i32 %n) [ "deopt"(i32 %n) ] to label %done unwind label %caught

done:
  ret i32 %result

caught:
  %thrown = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %thrown
}

define void @funclets() personality ptr @personality {
entry:
  %result = invoke i32 @work(i32 0) to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %pad = catchpad within %switch [ptr null, i32 64]
  catchret from %pad to label %done

cleanup:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller

done:
  ret void
}

define i1 @atomics(ptr %p, ptr %list) {
entry:
  %slot = alloca inalloca i32, align 4
  %next = va_arg ptr %list, i32
  %old = atomicrmw volatile umax ptr %p, i32 %next monotonic, align 4, !annotation !0
  fence syncscope("singlethread") seq_cst
  %pair = cmpxchg weak ptr %p, i32 %old, i32 0 acq_rel acquire, align 4
  %swapped = extractvalue { i32, i1 } %pair, 1
  callbr void asm "", "!i"() to label %jump [label %done]

jump:
  indirectbr ptr blockaddress(@atomics, %done), [label %done]

done:
  ret i1 %swapped
}

!0 = !{!"note"}
