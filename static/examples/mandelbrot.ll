; ModuleID = 'mandelbrot.c'
source_filename = "mandelbrot.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @mandelbrot(ptr noalias noundef writeonly captures(none) %count, ptr noalias noundef readonly captures(none) %re, float noundef %im, i64 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp21 = icmp sgt i64 %n, 0, !dbg !15
  br i1 %cmp21, label %for.body.lr.ph, label %for.end, !dbg !16

for.body.lr.ph:                                   ; preds = %entry
  br label %for.body, !dbg !16

for.body:                                         ; preds = %for.body.lr.ph, %while.end
  %i.022 = phi i64 [ 0, %for.body.lr.ph ], [ %inc7, %while.end ]
  %arrayidx = getelementptr inbounds nuw float, ptr %re, i64 %i.022
  br label %while.cond, !dbg !17

while.cond:                                       ; preds = %while.body, %for.body
  %x.0 = phi float [ 0.000000e+00, %for.body ], [ %add, %while.body ], !dbg !18
  %y.0 = phi float [ 0.000000e+00, %for.body ], [ %5, %while.body ], !dbg !18
  %k.0 = phi i32 [ 0, %for.body ], [ %inc, %while.body ], !dbg !18
  %cmp1 = icmp samesign ult i32 %k.0, 64, !dbg !19
  br i1 %cmp1, label %land.rhs, label %land.end, !dbg !20

land.rhs:                                         ; preds = %while.cond
  %mul2 = fmul float %y.0, %y.0, !dbg !21
  %0 = tail call float @llvm.fmuladd.f32(float %x.0, float %x.0, float %mul2), !dbg !22
  %cmp3 = fcmp ole float %0, 4.000000e+00, !dbg !23
  br label %land.end

land.end:                                         ; preds = %land.rhs, %while.cond
  %1 = phi i1 [ false, %while.cond ], [ %cmp3, %land.rhs ], !dbg !18
  br i1 %1, label %while.body, label %while.end, !dbg !24

while.body:                                       ; preds = %land.end
  %2 = fneg float %y.0, !dbg !25
  %neg = fmul float %y.0, %2, !dbg !25
  %3 = tail call float @llvm.fmuladd.f32(float %x.0, float %x.0, float %neg), !dbg !25
  %4 = load float, ptr %arrayidx, align 4, !dbg !26, !tbaa !27
  %add = fadd float %3, %4, !dbg !29
  %mul = fmul float %x.0, 2.000000e+00, !dbg !30
  %5 = tail call float @llvm.fmuladd.f32(float %mul, float %y.0, float %im), !dbg !31
  %inc = add nuw nsw i32 %k.0, 1, !dbg !32
  br label %while.cond, !dbg !17, !llvm.loop !33

while.end:                                        ; preds = %land.end
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %count, i64 %i.022, !dbg !37
  store i32 %k.0, ptr %arrayidx6, align 4, !dbg !38, !tbaa !8
  %inc7 = add nuw nsw i64 %i.022, 1, !dbg !39
  %exitcond.not = icmp eq i64 %inc7, %n, !dbg !40
  br i1 %exitcond.not, label %for.cond.for.end_crit_edge, label %for.body, !dbg !41, !llvm.loop !42

for.cond.for.end_crit_edge:                       ; preds = %while.end
  br label %for.end, !dbg !41

for.end:                                          ; preds = %for.cond.for.end_crit_edge, %entry
  ret void, !dbg !45
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "mandelbrot.c", directory: ".", checksumkind: CSK_MD5, checksum: "a56cf00fe556fb0db05585298db784dd")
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
!12 = distinct !DISubprogram(name: "mandelbrot", scope: !1, file: !1, line: 1, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 17, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 18, atomRank: 1)
!17 = !DILocation(line: 6, column: 5, scope: !12)
!18 = !DILocation(line: 0, scope: !12)
!19 = !DILocation(line: 6, column: 14, scope: !12, atomGroup: 7, atomRank: 2)
!20 = !DILocation(line: 6, column: 19, scope: !12, atomGroup: 7, atomRank: 1)
!21 = !DILocation(line: 6, column: 32, scope: !12)
!22 = !DILocation(line: 6, column: 28, scope: !12)
!23 = !DILocation(line: 6, column: 36, scope: !12)
!24 = !DILocation(line: 6, column: 5, scope: !12, atomGroup: 8, atomRank: 1)
!25 = !DILocation(line: 7, column: 26, scope: !12)
!26 = !DILocation(line: 7, column: 36, scope: !12)
!27 = !{!28, !28, i64 0}
!28 = !{!"float", !10, i64 0}
!29 = !DILocation(line: 7, column: 34, scope: !12, atomGroup: 9, atomRank: 2)
!30 = !DILocation(line: 8, column: 13, scope: !12)
!31 = !DILocation(line: 8, column: 21, scope: !12, atomGroup: 10, atomRank: 2)
!32 = !DILocation(line: 10, column: 8, scope: !12, atomGroup: 12, atomRank: 2)
!33 = distinct !{!33, !17, !34, !35, !36}
!34 = !DILocation(line: 11, column: 5, scope: !12)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !{!"llvm.loop.unroll.disable"}
!37 = !DILocation(line: 12, column: 5, scope: !12)
!38 = !DILocation(line: 12, column: 14, scope: !12, atomGroup: 13, atomRank: 1)
!39 = !DILocation(line: 3, column: 28, scope: !12, atomGroup: 14, atomRank: 2)
!40 = !DILocation(line: 3, column: 22, scope: !12, atomGroup: 2, atomRank: 1)
!41 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!42 = distinct !{!42, !43, !44, !35, !36}
!43 = !DILocation(line: 3, column: 3, scope: !12)
!44 = !DILocation(line: 13, column: 3, scope: !12)
!45 = !DILocation(line: 14, column: 1, scope: !12, atomGroup: 16, atomRank: 1)
