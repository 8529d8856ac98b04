; ModuleID = 'pointer-induction.c'
source_filename = "pointer-induction.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @negate(ptr noalias noundef writeonly captures(none) %out, ptr noundef readonly captures(address) %first, ptr noundef readnone captures(address) %last) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp.not3 = icmp eq ptr %first, %last, !dbg !15
  br i1 %cmp.not3, label %while.end, label %while.body.lr.ph, !dbg !16

while.body.lr.ph:                                 ; preds = %entry
  br label %while.body, !dbg !16

while.body:                                       ; preds = %while.body.lr.ph, %while.body
  %out.addr.05 = phi ptr [ %out, %while.body.lr.ph ], [ %incdec.ptr1, %while.body ]
  %first.addr.04 = phi ptr [ %first, %while.body.lr.ph ], [ %incdec.ptr, %while.body ]
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %first.addr.04, i64 4, !dbg !17
  %0 = load i32, ptr %first.addr.04, align 4, !dbg !18, !tbaa !8
  %sub = sub nsw i32 0, %0, !dbg !19
  %incdec.ptr1 = getelementptr inbounds nuw i8, ptr %out.addr.05, i64 4, !dbg !20
  store i32 %sub, ptr %out.addr.05, align 4, !dbg !21, !tbaa !8
  %cmp.not = icmp eq ptr %incdec.ptr, %last, !dbg !22
  br i1 %cmp.not, label %while.cond.while.end_crit_edge, label %while.body, !dbg !23, !llvm.loop !24

while.cond.while.end_crit_edge:                   ; preds = %while.body
  br label %while.end, !dbg !23

while.end:                                        ; preds = %while.cond.while.end_crit_edge, %entry
  ret void, !dbg !29
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "pointer-induction.c", directory: ".", checksumkind: CSK_MD5, checksum: "1a674a382ef6ae79e7cda684f9808a11")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "negate", scope: !1, file: !1, line: 1, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 16, scope: !12, atomGroup: 7, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 8, atomRank: 1)
!17 = !DILocation(line: 4, column: 21, scope: !12, atomGroup: 4, atomRank: 2)
!18 = !DILocation(line: 4, column: 15, scope: !12)
!19 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 3, atomRank: 2)
!20 = !DILocation(line: 4, column: 9, scope: !12, atomGroup: 5, atomRank: 2)
!21 = !DILocation(line: 4, column: 12, scope: !12, atomGroup: 3, atomRank: 1)
!22 = !DILocation(line: 3, column: 16, scope: !12, atomGroup: 1, atomRank: 1)
!23 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 2, atomRank: 1)
!24 = distinct !{!24, !25, !26, !27, !28}
!25 = !DILocation(line: 3, column: 3, scope: !12)
!26 = !DILocation(line: 4, column: 21, scope: !12)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !{!"llvm.loop.unroll.disable"}
!29 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 6, atomRank: 1)
