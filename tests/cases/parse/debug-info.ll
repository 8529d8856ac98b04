; Numbered and quoted names, debug records and metadata.

define i32 @"a function"(i32 %0) !dbg !3 {
1:
    #dbg_value(i32 %0, !5, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !6)
  call void @llvm.experimental.noalias.scope.decl(metadata !{!8})
  br label %"the loop"

"the loop":
  %"7" = phi i32 [ 0, %1 ], [ %7, %"the loop" ]
  %7 = add i32 %"7", 1, !dbg !6
  %"\C3\A9" = icmp eq i32 %7, %0
  br i1 %"\C3\A9", label %8, label %"the loop", !llvm.loop !7

8:
  ret i32 %7
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a (1); b.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "n", arg: 1, scope: !3)
!6 = !DILocation(line: 2, column: 3, scope: !3)
!7 = distinct !{!7, !6, !{!"llvm.loop.mustprogress"}}
!8 = distinct !{!8, !9}
!9 = distinct !{!9}
