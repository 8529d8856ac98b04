; ModuleID = 'reroll.c'
source_filename = "reroll.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @add_all(ptr noalias noundef captures(none) %y, ptr noalias noundef readonly captures(none) %x, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp24 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp24, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %i.025 = phi i64 [ 0, %for.body.lr.ph ], [ %add12, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %x, i64 %i.025, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !17, !tbaa !8
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %y, i64 %i.025, !dbg !18
  %1 = load i32, ptr %arrayidx1, align 4, !dbg !19, !tbaa !8
  %add = add nsw i32 %1, %0, !dbg !20
  store i32 %add, ptr %arrayidx1, align 4, !dbg !21, !tbaa !8
  %add2 = add nuw nsw i64 %i.025, 1, !dbg !22
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %x, i64 %add2, !dbg !23
  %2 = load i32, ptr %arrayidx3, align 4, !dbg !23, !tbaa !8
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %y, i64 %add2, !dbg !24
  %3 = load i32, ptr %arrayidx5, align 4, !dbg !25, !tbaa !8
  %add6 = add nsw i32 %3, %2, !dbg !26
  store i32 %add6, ptr %arrayidx5, align 4, !dbg !27, !tbaa !8
  %add7 = add nuw nsw i64 %i.025, 2, !dbg !28
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %x, i64 %add7, !dbg !29
  %4 = load i32, ptr %arrayidx8, align 4, !dbg !29, !tbaa !8
  %arrayidx10 = getelementptr inbounds nuw i32, ptr %y, i64 %add7, !dbg !30
  %5 = load i32, ptr %arrayidx10, align 4, !dbg !31, !tbaa !8
  %add11 = add nsw i32 %5, %4, !dbg !32
  store i32 %add11, ptr %arrayidx10, align 4, !dbg !33, !tbaa !8
  %add12 = add nuw nsw i64 %i.025, 3, !dbg !34
  %cmp = icmp slt i64 %add12, %n, !dbg !35
  br i1 %cmp, label %for.body, label %for.cond.for.end_crit_edge, !dbg !36, !llvm.loop !37

for.cond.for.end_crit_edge:                       ; preds = %for.body
  br label %for.end, !dbg !36

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !42
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "reroll.c", directory: ".", checksumkind: CSK_MD5, checksum: "8ff4ef0d52b3698d68601eafccbfb9f8")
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
!12 = distinct !DISubprogram(name: "add_all", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 10, atomRank: 1)
!16 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 11, atomRank: 1)
!17 = !DILocation(line: 3, column: 13, scope: !12)
!18 = !DILocation(line: 3, column: 5, scope: !12)
!19 = !DILocation(line: 3, column: 10, scope: !12)
!20 = !DILocation(line: 3, column: 10, scope: !12, atomGroup: 4, atomRank: 2)
!21 = !DILocation(line: 3, column: 10, scope: !12, atomGroup: 4, atomRank: 1)
!22 = !DILocation(line: 4, column: 21, scope: !12)
!23 = !DILocation(line: 4, column: 17, scope: !12)
!24 = !DILocation(line: 4, column: 5, scope: !12)
!25 = !DILocation(line: 4, column: 14, scope: !12)
!26 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 5, atomRank: 2)
!27 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 5, atomRank: 1)
!28 = !DILocation(line: 5, column: 21, scope: !12)
!29 = !DILocation(line: 5, column: 17, scope: !12)
!30 = !DILocation(line: 5, column: 5, scope: !12)
!31 = !DILocation(line: 5, column: 14, scope: !12)
!32 = !DILocation(line: 5, column: 14, scope: !12, atomGroup: 6, atomRank: 2)
!33 = !DILocation(line: 5, column: 14, scope: !12, atomGroup: 6, atomRank: 1)
!34 = !DILocation(line: 2, column: 29, scope: !12, atomGroup: 7, atomRank: 2)
!35 = !DILocation(line: 2, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!36 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!37 = distinct !{!37, !38, !39, !40, !41}
!38 = !DILocation(line: 2, column: 3, scope: !12)
!39 = !DILocation(line: 6, column: 3, scope: !12)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !{!"llvm.loop.unroll.disable"}
!42 = !DILocation(line: 7, column: 1, scope: !12, atomGroup: 9, atomRank: 1)
