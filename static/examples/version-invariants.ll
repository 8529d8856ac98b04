; ModuleID = 'version-invariants.c'
source_filename = "version-invariants.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @brighten(ptr noundef captures(none) %pixels, ptr noundef readonly captures(none) %count) local_unnamed_addr #0 !dbg !12 {
entry:
  %0 = load i8, ptr %count, align 1, !dbg !15, !tbaa !16
  %cmp7.not = icmp eq i8 %0, 0, !dbg !17
  br i1 %cmp7.not, label %for.end, label %for.body.lr.ph, !dbg !18

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !18

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %i.08 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %arrayidx = getelementptr inbounds nuw i8, ptr %pixels, i64 %i.08, !dbg !19
  %1 = load i8, ptr %arrayidx, align 1, !dbg !20, !tbaa !16
  %add = add i8 %1, 9, !dbg !21
  store i8 %add, ptr %arrayidx, align 1, !dbg !22, !tbaa !16
  %inc = add nuw nsw i64 %i.08, 1, !dbg !23
  %2 = load i8, ptr %count, align 1, !dbg !15, !tbaa !16
  %conv = zext i8 %2 to i64, !dbg !15
  %cmp = icmp samesign ult i64 %inc, %conv, !dbg !24
  br i1 %cmp, label %for.body, label %for.cond.for.end_crit_edge, !dbg !25, !llvm.loop !26

for.cond.for.end_crit_edge:                       ; preds = %for.body
  br label %for.end, !dbg !25

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !31
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "version-invariants.c", directory: ".", checksumkind: CSK_MD5, checksum: "8d17b9f03f49fe2b852f318cc8e461fa")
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
!12 = distinct !DISubprogram(name: "brighten", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 24, scope: !12)
!16 = !{!10, !10, i64 0}
!17 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 8, atomRank: 1)
!18 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!19 = !DILocation(line: 3, column: 5, scope: !12)
!20 = !DILocation(line: 3, column: 15, scope: !12)
!21 = !DILocation(line: 3, column: 15, scope: !12, atomGroup: 4, atomRank: 3)
!22 = !DILocation(line: 3, column: 15, scope: !12, atomGroup: 4, atomRank: 1)
!23 = !DILocation(line: 2, column: 33, scope: !12, atomGroup: 5, atomRank: 2)
!24 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!25 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!26 = distinct !{!26, !27, !28, !29, !30}
!27 = !DILocation(line: 2, column: 3, scope: !12)
!28 = !DILocation(line: 3, column: 18, scope: !12)
!29 = !{!"llvm.loop.mustprogress"}
!30 = !{!"llvm.loop.unroll.disable"}
!31 = !DILocation(line: 4, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
