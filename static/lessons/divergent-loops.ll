; ModuleID = 'loop.c'
source_filename = "loop.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @mandelbrot(ptr noalias noundef writeonly captures(none) %count, ptr noalias noundef readonly captures(none) %re, float noundef %im, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp22 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp22, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %do.end
  %i.023 = phi i64 [ 0, %for.body.lr.ph ], [ %inc8, %do.end ]
  %arrayidx = getelementptr inbounds nuw float, ptr %re, i64 %i.023, !dbg !17
  %0 = load float, ptr %arrayidx, align 4, !dbg !18, !tbaa !19
  br label %do.body, !dbg !21

do.body:                                          ; preds = %land.end, %for.body
  %x.0 = phi float [ 0.000000e+00, %for.body ], [ %add, %land.end ], !dbg !22
  %y.0 = phi float [ 0.000000e+00, %for.body ], [ %3, %land.end ], !dbg !22
  %k.0 = phi i32 [ 0, %for.body ], [ %inc, %land.end ], !dbg !22
  %1 = fneg float %y.0, !dbg !23
  %neg = fmul float %y.0, %1, !dbg !23
  %2 = tail call float @llvm.fmuladd.f32(float %x.0, float %x.0, float %neg), !dbg !23
  %add = fadd float %0, %2, !dbg !24
  %mul = fmul float %x.0, 2.000000e+00, !dbg !25
  %3 = tail call float @llvm.fmuladd.f32(float %mul, float %y.0, float %im), !dbg !26
  %inc = add nuw nsw i32 %k.0, 1, !dbg !27
  %cmp3 = icmp samesign ult i32 %k.0, 19, !dbg !28
  br i1 %cmp3, label %land.rhs, label %land.end, !dbg !29

land.rhs:                                         ; preds = %do.body
  %mul5 = fmul float %3, %3, !dbg !30
  %4 = tail call float @llvm.fmuladd.f32(float %add, float %add, float %mul5), !dbg !31
  %cmp6 = fcmp ole float %4, 4.000000e+00, !dbg !32
  br label %land.end

land.end:                                         ; preds = %land.rhs, %do.body
  %5 = phi i1 [ false, %do.body ], [ %cmp6, %land.rhs ], !dbg !22
  br i1 %5, label %do.body, label %do.end, !dbg !33, !llvm.loop !34

do.end:                                           ; preds = %land.end
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %count, i64 %i.023, !dbg !38
  store i32 %inc, ptr %arrayidx7, align 4, !dbg !39, !tbaa !8
  %inc8 = add nuw nsw i64 %i.023, 1, !dbg !40
  %exitcond.not = icmp eq i64 %inc8, %n, !dbg !41
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !42, !llvm.loop !43

for.cond.for.end_crit_edge:                       ; preds = %do.end
  br label %for.end, !dbg !42

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !46
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loop.c", directory: ".", checksumkind: CSK_MD5, checksum: "9608ae51b75033b55d5c4b99a8d4b3a5")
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
!12 = distinct !DISubprogram(name: "mandelbrot", scope: !1, file: !1, line: 1, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 18, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 19, atomRank: 1)
!17 = !DILocation(line: 5, column: 15, scope: !12)
!18 = !DILocation(line: 5, column: 15, scope: !12, atomGroup: 4, atomRank: 2)
!19 = !{!20, !20, i64 0}
!20 = !{!"float", !10, i64 0}
!21 = !DILocation(line: 7, column: 5, scope: !12)
!22 = !DILocation(line: 0, scope: !12)
!23 = !DILocation(line: 8, column: 23, scope: !12)
!24 = !DILocation(line: 8, column: 31, scope: !12, atomGroup: 8, atomRank: 2)
!25 = !DILocation(line: 9, column: 13, scope: !12)
!26 = !DILocation(line: 9, column: 21, scope: !12, atomGroup: 9, atomRank: 2)
!27 = !DILocation(line: 11, column: 8, scope: !12, atomGroup: 11, atomRank: 2)
!28 = !DILocation(line: 12, column: 16, scope: !12, atomGroup: 12, atomRank: 2)
!29 = !DILocation(line: 12, column: 21, scope: !12, atomGroup: 12, atomRank: 1)
!30 = !DILocation(line: 13, column: 24, scope: !12)
!31 = !DILocation(line: 13, column: 20, scope: !12)
!32 = !DILocation(line: 13, column: 28, scope: !12)
!33 = !DILocation(line: 12, column: 5, scope: !12, atomGroup: 13, atomRank: 1)
!34 = distinct !{!34, !21, !35, !36, !37}
!35 = !DILocation(line: 13, column: 32, scope: !12)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !{!"llvm.loop.unroll.disable"}
!38 = !DILocation(line: 14, column: 5, scope: !12)
!39 = !DILocation(line: 14, column: 14, scope: !12, atomGroup: 14, atomRank: 1)
!40 = !DILocation(line: 4, column: 28, scope: !12, atomGroup: 15, atomRank: 2)
!41 = !DILocation(line: 4, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!42 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!43 = distinct !{!43, !44, !45, !36, !37}
!44 = !DILocation(line: 4, column: 3, scope: !12)
!45 = !DILocation(line: 15, column: 3, scope: !12)
!46 = !DILocation(line: 16, column: 1, scope: !12, atomGroup: 17, atomRank: 1)
