; ModuleID = 'second-order-recurrence.c'
source_filename = "second-order-recurrence.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @smooth(ptr noalias noundef writeonly captures(none) %y, ptr noalias noundef readonly captures(none) %x, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp8 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp8, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %older.011 = phi i32 [ 0, %for.body.lr.ph ], [ %old.09, %for.body ]
  %i.010 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %old.09 = phi i32 [ 0, %for.body.lr.ph ], [ %0, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %x, i64 %i.010, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %mul = shl nsw i32 %old.09, 1, !dbg !19
  %add = add nsw i32 %older.011, %mul, !dbg !20
  %add1 = add nsw i32 %add, %0, !dbg !21
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %y, i64 %i.010, !dbg !22
  store i32 %add1, ptr %arrayidx2, align 4, !dbg !23, !tbaa !8
  %inc = add nuw nsw i64 %i.010, 1, !dbg !24
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !25
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !26, !llvm.loop !27

for.cond.for.end_crit_edge:                       ; preds = %for.body
  br label %for.end, !dbg !26

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !32
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "second-order-recurrence.c", directory: ".", checksumkind: CSK_MD5, checksum: "75608f3da0bca62fab4fdb65bbe96496")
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
!12 = distinct !DISubprogram(name: "smooth", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 13, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 14, atomRank: 1)
!17 = !DILocation(line: 4, column: 15, scope: !12)
!18 = !DILocation(line: 4, column: 15, scope: !12, atomGroup: 6, atomRank: 2)
!19 = !DILocation(line: 5, column: 22, scope: !12)
!20 = !DILocation(line: 5, column: 18, scope: !12)
!21 = !DILocation(line: 5, column: 28, scope: !12, atomGroup: 7, atomRank: 2)
!22 = !DILocation(line: 5, column: 5, scope: !12)
!23 = !DILocation(line: 5, column: 10, scope: !12, atomGroup: 7, atomRank: 1)
!24 = !DILocation(line: 3, column: 28, scope: !12, atomGroup: 10, atomRank: 2)
!25 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 4, atomRank: 1)
!26 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 5, atomRank: 1)
!27 = distinct !{!27, !28, !29, !30, !31}
!28 = !DILocation(line: 3, column: 3, scope: !12)
!29 = !DILocation(line: 8, column: 3, scope: !12)
!30 = !{!"llvm.loop.mustprogress"}
!31 = !{!"llvm.loop.unroll.disable"}
!32 = !DILocation(line: 9, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
