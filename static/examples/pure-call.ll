; ModuleID = 'pure-call.c'
source_filename = "pure-call.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local noundef range(i32 0, 1024) i32 @hash(i32 noundef %x) local_unnamed_addr #0 !dbg !12 {
entry:
  %shr = lshr i32 %x, 7, !dbg !15
  %xor = xor i32 %shr, %x, !dbg !16
  %and = and i32 %xor, 1023, !dbg !17
  ret i32 %and, !dbg !18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @hash_all(ptr noalias noundef writeonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i64 noundef %n) local_unnamed_addr #1 !dbg !19 {
entry:
  %cmp5 = icmp sgt i64 %n, 0, !dbg !20
  br i1 %cmp5, label %for.body.lr.ph, label %for.end, !dbg !21

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !21

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %i.06 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %i.06, !dbg !22
  %0 = load i32, ptr %arrayidx, align 4, !dbg !22, !tbaa !8
  %call = tail call i32 @hash(i32 noundef %0) #2, !dbg !23
  %add = add nuw nsw i32 %call, 1, !dbg !24
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %a, i64 %i.06, !dbg !25
  store i32 %add, ptr %arrayidx1, align 4, !dbg !26, !tbaa !8
  %inc = add nuw nsw i64 %i.06, 1, !dbg !27
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !28
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !29, !llvm.loop !30

for.cond.for.end_crit_edge:                       ; preds = %for.body
  br label %for.end, !dbg !29

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !35
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "pure-call.c", directory: ".", checksumkind: CSK_MD5, checksum: "cb1de2f8b4d950d976ca430aaffd1809")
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
!12 = distinct !DISubprogram(name: "hash", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 18, scope: !12)
!16 = !DILocation(line: 2, column: 13, scope: !12)
!17 = !DILocation(line: 2, column: 25, scope: !12, atomGroup: 1, atomRank: 2)
!18 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 1, atomRank: 1)
!19 = distinct !DISubprogram(name: "hash_all", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!20 = !DILocation(line: 6, column: 22, scope: !19, atomGroup: 8, atomRank: 1)
!21 = !DILocation(line: 6, column: 3, scope: !19, atomGroup: 9, atomRank: 1)
!22 = !DILocation(line: 7, column: 17, scope: !19)
!23 = !DILocation(line: 7, column: 12, scope: !19)
!24 = !DILocation(line: 7, column: 23, scope: !19, atomGroup: 4, atomRank: 2)
!25 = !DILocation(line: 7, column: 5, scope: !19)
!26 = !DILocation(line: 7, column: 10, scope: !19, atomGroup: 4, atomRank: 1)
!27 = !DILocation(line: 6, column: 28, scope: !19, atomGroup: 5, atomRank: 2)
!28 = !DILocation(line: 6, column: 22, scope: !19, atomGroup: 2, atomRank: 1)
!29 = !DILocation(line: 6, column: 3, scope: !19, atomGroup: 3, atomRank: 1)
!30 = distinct !{!30, !31, !32, !33, !34}
!31 = !DILocation(line: 6, column: 3, scope: !19)
!32 = !DILocation(line: 7, column: 25, scope: !19)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !{!"llvm.loop.unroll.disable"}
!35 = !DILocation(line: 8, column: 1, scope: !19, atomGroup: 7, atomRank: 1)
