; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @powers(ptr noalias noundef writeonly captures(none) %a, ptr noalias noundef readonly captures(none) %b, i32 noundef %e, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp10 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp10, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  %smax = tail call i32 @llvm.smax.i32(i32 %e, i32 1), !dbg !16
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %if.end
  %i.011 = phi i64 [ 0, %for.body.lr.ph ], [ %inc4, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %i.011
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !8
  br label %do.body, !dbg !17

do.body:                                          ; preds = %do.body, %for.body
  %p.0 = phi i32 [ 1, %for.body ], [ %mul, %do.body ], !dbg !18
  %j.0 = phi i32 [ 0, %for.body ], [ %inc, %do.body ], !dbg !18
  %mul = mul nsw i32 %0, %p.0, !dbg !19
  %inc = add nuw nsw i32 %j.0, 1, !dbg !20
  %exitcond.not = icmp eq i32 %inc, %smax, !dbg !21
  br i1 %exitcond.not, label %do.end, label %do.body, !dbg !22, !llvm.loop !23

do.end:                                           ; preds = %do.body
  %cmp2 = icmp sgt i32 %mul, 20, !dbg !27
  br i1 %cmp2, label %if.then, label %if.end, !dbg !28

if.then:                                          ; preds = %do.end
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %a, i64 %i.011, !dbg !29
  store i32 %mul, ptr %arrayidx3, align 4, !dbg !30, !tbaa !8
  br label %if.end, !dbg !29

if.end:                                           ; preds = %if.then, %do.end
  %inc4 = add nuw nsw i64 %i.011, 1, !dbg !31
  %exitcond12.not = icmp eq i64 %inc4, %n, !dbg !32
  br i1 %exitcond12.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !33, !llvm.loop !34

for.cond.for.end_crit_edge:                       ; preds = %if.end
  br label %for.end, !dbg !33

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !37
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "78fb5734b7f3b6ad1a8a10b774e1f3d1")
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
!12 = distinct !DISubprogram(name: "powers", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 15, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 16, atomRank: 1)
!17 = !DILocation(line: 6, column: 5, scope: !12)
!18 = !DILocation(line: 0, scope: !12)
!19 = !DILocation(line: 7, column: 9, scope: !12, atomGroup: 6, atomRank: 2)
!20 = !DILocation(line: 8, column: 12, scope: !12, atomGroup: 7, atomRank: 2)
!21 = !DILocation(line: 8, column: 16, scope: !12, atomGroup: 8, atomRank: 1)
!22 = !DILocation(line: 7, column: 7, scope: !12, atomGroup: 9, atomRank: 1)
!23 = distinct !{!23, !17, !24, !25, !26}
!24 = !DILocation(line: 8, column: 19, scope: !12)
!25 = !{!"llvm.loop.mustprogress"}
!26 = !{!"llvm.loop.unroll.disable"}
!27 = !DILocation(line: 9, column: 11, scope: !12, atomGroup: 10, atomRank: 2)
!28 = !DILocation(line: 9, column: 11, scope: !12, atomGroup: 10, atomRank: 1)
!29 = !DILocation(line: 10, column: 7, scope: !12)
!30 = !DILocation(line: 10, column: 12, scope: !12, atomGroup: 11, atomRank: 1)
!31 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 12, atomRank: 2)
!32 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!34 = distinct !{!34, !35, !36, !25, !26}
!35 = !DILocation(line: 4, column: 3, scope: !12)
!36 = !DILocation(line: 11, column: 3, scope: !12)
!37 = !DILocation(line: 12, column: 1, scope: !12, atomGroup: 14, atomRank: 1)
