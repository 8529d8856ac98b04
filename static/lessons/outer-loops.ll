; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @count_bits(ptr noalias noundef writeonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp15 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp15, label %for.body.lr.ph, label %for.end5, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %for.end
  %i.016 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %i.016, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  %tobool.not12 = icmp eq i32 %0, 0, !dbg !19
  br i1 %tobool.not12, label %for.end, label %for.body2.lr.ph, !dbg !20

for.body2.lr.ph:                                  ; preds = %for.body
  br label %for.body2, !dbg !20

for.body2:                                        ; preds = %for.body2.lr.ph, %for.body2
  %x.014 = phi i32 [ %0, %for.body2.lr.ph ], [ %shr, %for.body2 ]
  %k.013 = phi i32 [ 0, %for.body2.lr.ph ], [ %add, %for.body2 ]
  %and = and i32 %x.014, 1, !dbg !21
  %add = add i32 %and, %k.013, !dbg !22
  %shr = lshr i32 %x.014, 1, !dbg !23
  %tobool.not = icmp eq i32 %shr, 0, !dbg !24
  br i1 %tobool.not, label %for.cond1.for.end_crit_edge, label %for.body2, !dbg !25, !llvm.loop !26

for.cond1.for.end_crit_edge:                      ; preds = %for.body2
  br label %for.end, !dbg !25

for.end:                                          ; preds = %for.cond1.for.end_crit_edge, %for.body
  %k.0.lcssa = phi i32 [ %add, %for.cond1.for.end_crit_edge ], [ 0, %for.body ], !dbg !31
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %a, i64 %i.016, !dbg !32
  store i32 %k.0.lcssa, ptr %arrayidx3, align 4, !dbg !33, !tbaa !8
  %inc = add nuw nsw i64 %i.016, 1, !dbg !34
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !35
  br i1 %exitcond.not, label %for.cond.for.end5_crit_edge, label %for.body, !dbg !36, !llvm.loop !37

for.cond.for.end5_crit_edge:                      ; preds = %for.end
  br label %for.end5, !dbg !36

for.end5:                                         ; preds = %for.cond.for.end5_crit_edge, %entry
  ret void, !dbg !40
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "52fb25cf085a6716dc44cd9d1a349f00")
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
!12 = distinct !DISubprogram(name: "count_bits", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 17, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!17 = !DILocation(line: 6, column: 23, scope: !12)
!18 = !DILocation(line: 6, column: 23, scope: !12, atomGroup: 5, atomRank: 2)
!19 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 15, atomRank: 1)
!20 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 16, atomRank: 1)
!21 = !DILocation(line: 7, column: 14, scope: !12)
!22 = !DILocation(line: 7, column: 9, scope: !12, atomGroup: 8, atomRank: 2)
!23 = !DILocation(line: 6, column: 34, scope: !12, atomGroup: 9, atomRank: 2)
!24 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 6, atomRank: 1)
!25 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 7, atomRank: 1)
!26 = distinct !{!26, !27, !28, !29, !30}
!27 = !DILocation(line: 6, column: 5, scope: !12)
!28 = !DILocation(line: 7, column: 16, scope: !12)
!29 = !{!"llvm.loop.mustprogress"}
!30 = !{!"llvm.loop.unroll.disable"}
!31 = !DILocation(line: 0, scope: !12)
!32 = !DILocation(line: 8, column: 5, scope: !12)
!33 = !DILocation(line: 8, column: 10, scope: !12, atomGroup: 11, atomRank: 1)
!34 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 12, atomRank: 2)
!35 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!36 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!37 = distinct !{!37, !38, !39, !29, !30}
!38 = !DILocation(line: 4, column: 3, scope: !12)
!39 = !DILocation(line: 9, column: 3, scope: !12)
!40 = !DILocation(line: 10, column: 1, scope: !12, atomGroup: 14, atomRank: 1)
