; ModuleID = '739k3ibvrrlvrmb0tpd1cxxy1'
source_filename = "739k3ibvrrlvrmb0tpd1cxxy1"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; threshold::threshold
; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @_ZN9threshold9threshold17h15cc636642bb1b39E(ptr noalias noundef nonnull writeonly align 4 captures(none) %out.0, i64 noundef range(i64 0, 2305843009213693952) %out.1, ptr noalias noundef nonnull readonly align 4 captures(none) %x.0, i64 noundef range(i64 0, 2305843009213693952) %x.1, i32 noundef %limit) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !7 {
start:
  %_0.sroa.0.0.i = tail call noundef range(i64 0, 2305843009213693952) i64 @llvm.umin.i64(i64 range(i64 0, 2305843009213693952) %x.1, i64 range(i64 0, 2305843009213693952) %out.1), !dbg !12
  %_0.i.i.i6.not = icmp eq i64 %_0.sroa.0.0.i, 0, !dbg !19
  br i1 %_0.i.i.i6.not, label %bb7, label %bb8, !dbg !34

bb7:
  ret void, !dbg !35

bb8:
  %iter.sroa.0.07 = phi i64 [ %_0.i1.i.i, %bb11 ], [ 0, %start ]
  %_0.i1.i.i = add nuw nsw i64 %iter.sroa.0.07, 1, !dbg !36
  %0 = getelementptr inbounds nuw i32, ptr %x.0, i64 %iter.sroa.0.07, !dbg !46
  %_15 = load i32, ptr %0, align 4, !dbg !46, !noundef !11
  %_14 = icmp sgt i32 %_15, %limit, !dbg !46
  br i1 %_14, label %bb10, label %bb11, !dbg !46

bb11:
  %exitcond.not = icmp eq i64 %_0.i1.i.i, %_0.sroa.0.0.i, !dbg !19
  br i1 %exitcond.not, label %bb7, label %bb8, !dbg !34

bb10:
  %1 = getelementptr inbounds nuw i32, ptr %out.0, i64 %iter.sroa.0.07, !dbg !48
  %2 = shl i32 %_15, 1, !dbg !48
  store i32 %2, ptr %1, align 4, !dbg !48
  br label %bb11, !dbg !49
}

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #2

attributes #0 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.96.0 (ac68faa20 2026-05-25)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.96.0 (ac68faa20 2026-05-25))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "threshold.rs/@/739k3ibvrrlvrmb0tpd1cxxy1", directory: ".")
!7 = distinct !DISubprogram(name: "threshold", linkageName: "_ZN9threshold9threshold17h15cc636642bb1b39E", scope: !9, file: !8, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "threshold.rs", directory: ".", checksumkind: CSK_MD5, checksum: "3eeb967fd531cc2a1ffbf6d331c64c77")
!9 = !DINamespace(name: "threshold", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 1076, column: 12, scope: !13, inlinedAt: !18)
!13 = distinct !DISubprogram(name: "min<usize>", linkageName: "_ZN4core3cmp3Ord3min17h0966c181b625503dE", scope: !15, file: !14, line: 1072, type: !10, scopeLine: 1072, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!14 = !DIFile(filename: "library/core/src/cmp.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "736a93835c8eb09f7e6c373983e20e04")
!15 = !DINamespace(name: "Ord", scope: !16)
!16 = !DINamespace(name: "cmp", scope: !17)
!17 = !DINamespace(name: "core", scope: null)
!18 = distinct !DILocation(line: 2, column: 27, scope: !7)
!19 = !DILocation(line: 1915, column: 50, scope: !20, inlinedAt: !23)
!20 = distinct !DISubprogram(name: "lt", linkageName: "_RNvXsU_NtNtCs27Vx93FoQ6z_4core3cmp5implsjNtB7_10PartialOrd2lt", scope: !21, file: !14, line: 1915, type: !10, scopeLine: 1915, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!21 = !DINamespace(name: "{impl#58}", scope: !22)
!22 = !DINamespace(name: "impls", scope: !16)
!23 = distinct !DILocation(line: 900, column: 12, scope: !24, inlinedAt: !29)
!24 = distinct !DISubprogram(name: "spec_next<usize>", linkageName: "_ZN89_$LT$core..ops..range..Range$LT$T$GT$$u20$as$u20$core..iter..range..RangeIteratorImpl$GT$9spec_next17h579a816e81ed99d4E", scope: !26, file: !25, line: 899, type: !10, scopeLine: 899, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!25 = !DIFile(filename: "library/core/src/iter/range.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "8a1edc6f95cc68d16f4520681467edec")
!26 = !DINamespace(name: "{impl#5}", scope: !27)
!27 = !DINamespace(name: "range", scope: !28)
!28 = !DINamespace(name: "iter", scope: !17)
!29 = distinct !DILocation(line: 985, column: 14, scope: !30, inlinedAt: !32)
!30 = distinct !DISubprogram(name: "next<usize>", linkageName: "_ZN4core4iter5range101_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..Range$LT$A$GT$$GT$4next17h56fc61e206d43d4aE", scope: !31, file: !25, line: 984, type: !10, scopeLine: 984, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!31 = !DINamespace(name: "{impl#6}", scope: !27)
!32 = distinct !DILocation(line: 2, column: 14, scope: !33)
!33 = distinct !DILexicalBlock(scope: !7, file: !8, line: 2, column: 5)
!34 = !DILocation(line: 900, column: 12, scope: !24, inlinedAt: !29)
!35 = !DILocation(line: 7, column: 2, scope: !7)
!36 = !DILocation(line: 898, column: 17, scope: !37, inlinedAt: !41)
!37 = distinct !DISubprogram(name: "unchecked_add", linkageName: "_RNvMs9_NtCs27Vx93FoQ6z_4core3numj13unchecked_add", scope: !39, file: !38, line: 886, type: !10, scopeLine: 886, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!38 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "5fc7d5e74eb0c3c3b6eb5c642b7e095f")
!39 = !DINamespace(name: "{impl#11}", scope: !40)
!40 = !DINamespace(name: "num", scope: !17)
!41 = distinct !DILocation(line: 215, column: 28, scope: !42, inlinedAt: !44)
!42 = distinct !DISubprogram(name: "forward_unchecked", linkageName: "_RNvXsL_NtNtCs27Vx93FoQ6z_4core4iter5rangejNtB5_4Step17forward_unchecked", scope: !43, file: !25, line: 213, type: !10, scopeLine: 213, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!43 = !DINamespace(name: "{impl#49}", scope: !27)
!44 = distinct !DILocation(line: 903, column: 35, scope: !45, inlinedAt: !29)
!45 = distinct !DILexicalBlock(scope: !24, file: !25, line: 901, column: 13)
!46 = !DILocation(line: 3, column: 12, scope: !47)
!47 = distinct !DILexicalBlock(scope: !33, file: !8, line: 2, column: 5)
!48 = !DILocation(line: 4, column: 13, scope: !47)
!49 = !DILocation(line: 3, column: 9, scope: !47)
