; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @grow(ptr noalias noundef writeonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i32 noundef %cube, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp14 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp14, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  %tobool.not = icmp eq i32 %cube, 0
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end5
  %i.015 = phi i64 [ 0, %for.body.lr.ph ], [ %inc, %if.end5 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %i.015, !dbg !17
  %0 = load i32, ptr %arrayidx, align 4, !dbg !18, !tbaa !8
  br i1 %tobool.not, label %if.else, label %if.then, !dbg !19

if.then:                                          ; preds = %for.body
  %mul = mul nsw i32 %0, %0, !dbg !20
  %mul1 = mul nsw i32 %mul, %0, !dbg !21
  br label %if.end, !dbg !22

if.else:                                          ; preds = %for.body
  %shr = ashr i32 %0, 1, !dbg !23
  %add = add nsw i32 %shr, 9, !dbg !24
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %x.0 = phi i32 [ %mul1, %if.then ], [ %add, %if.else ], !dbg !25
  %cmp2 = icmp sgt i32 %x.0, 10, !dbg !26
  br i1 %cmp2, label %if.then3, label %if.end5, !dbg !27

if.then3:                                         ; preds = %if.end
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %a, i64 %i.015, !dbg !28
  store i32 %x.0, ptr %arrayidx4, align 4, !dbg !29, !tbaa !8
  br label %if.end5, !dbg !28

if.end5:                                          ; preds = %if.then3, %if.end
  %inc = add nuw nsw i64 %i.015, 1, !dbg !30
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !31
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !32, !llvm.loop !33

for.cond.for.end_crit_edge:                       ; preds = %if.end5
  br label %for.end, !dbg !32

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !38
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "b6428c79f1f738ab90295c48c8efdeb5")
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
!12 = distinct !DISubprogram(name: "grow", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 13, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 14, atomRank: 1)
!17 = !DILocation(line: 5, column: 13, scope: !12)
!18 = !DILocation(line: 5, column: 13, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !DILocation(line: 6, column: 9, scope: !12, atomGroup: 5, atomRank: 1)
!20 = !DILocation(line: 7, column: 13, scope: !12)
!21 = !DILocation(line: 7, column: 17, scope: !12, atomGroup: 6, atomRank: 2)
!22 = !DILocation(line: 7, column: 7, scope: !12)
!23 = !DILocation(line: 9, column: 14, scope: !12)
!24 = !DILocation(line: 9, column: 20, scope: !12, atomGroup: 7, atomRank: 2)
!25 = !DILocation(line: 0, scope: !12)
!26 = !DILocation(line: 10, column: 11, scope: !12, atomGroup: 8, atomRank: 2)
!27 = !DILocation(line: 10, column: 11, scope: !12, atomGroup: 8, atomRank: 1)
!28 = !DILocation(line: 11, column: 7, scope: !12)
!29 = !DILocation(line: 11, column: 12, scope: !12, atomGroup: 9, atomRank: 1)
!30 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 10, atomRank: 2)
!31 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!32 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!33 = distinct !{!33, !34, !35, !36, !37}
!34 = !DILocation(line: 4, column: 3, scope: !12)
!35 = !DILocation(line: 12, column: 3, scope: !12)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !{!"llvm.loop.unroll.disable"}
!38 = !DILocation(line: 13, column: 1, scope: !12, atomGroup: 12, atomRank: 1)
