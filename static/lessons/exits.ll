; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local i64 @copy(ptr noalias noundef writeonly captures(none) %out, ptr noundef readonly align 4 captures(none) dereferenceable(64) %x) local_unnamed_addr #0 !dbg !12 {
entry:
  br label %for.body, !dbg !15

for.body:                                         ; preds = %entry, %if.end
  %i.011 = phi i64 [ 0, %entry ], [ %inc, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %x, i64 %i.011, !dbg !16
  %0 = load i32, ptr %arrayidx, align 4, !dbg !16, !tbaa !8
  %cmp1 = icmp slt i32 %0, 0, !dbg !17
  br i1 %cmp1, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %for.body
  br label %return, !dbg !19

if.end:                                           ; preds = %for.body
  %arrayidx3 = getelementptr inbounds nuw i32, ptr %out, i64 %i.011, !dbg !20
  store i32 %0, ptr %arrayidx3, align 4, !dbg !21, !tbaa !8
  %inc = add nuw nsw i64 %i.011, 1, !dbg !22
  %exitcond.not = icmp eq i64 %inc, 16, !dbg !23
  br i1 %exitcond.not, label %for.end, label %for.body, !dbg !24, !llvm.loop !25

for.end:                                          ; preds = %if.end
  br label %return, !dbg !30

return:                                           ; preds = %for.end, %if.then
  %retval.0 = phi i64 [ %i.011, %if.then ], [ 16, %for.end ], !dbg !31
  ret i64 %retval.0, !dbg !32
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "3847425a79aa1cc3b59af52402f87b3c")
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
!12 = distinct !DISubprogram(name: "copy", scope: !1, file: !1, line: 1, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 12, atomRank: 1)
!16 = !DILocation(line: 4, column: 9, scope: !12)
!17 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 4, atomRank: 2)
!18 = !DILocation(line: 4, column: 14, scope: !12, atomGroup: 4, atomRank: 1)
!19 = !DILocation(line: 5, column: 7, scope: !12, atomGroup: 5, atomRank: 1)
!20 = !DILocation(line: 6, column: 5, scope: !12)
!21 = !DILocation(line: 6, column: 12, scope: !12, atomGroup: 6, atomRank: 1)
!22 = !DILocation(line: 3, column: 29, scope: !12, atomGroup: 7, atomRank: 2)
!23 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!24 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28, !29}
!26 = !DILocation(line: 3, column: 3, scope: !12)
!27 = !DILocation(line: 7, column: 3, scope: !12)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !{!"llvm.loop.unroll.disable"}
!30 = !DILocation(line: 8, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!31 = !DILocation(line: 0, scope: !12)
!32 = !DILocation(line: 9, column: 1, scope: !12, atomGroup: 10, atomRank: 1)
