; ModuleID = 'slices.3e3c2f9834ebff52-cgu.0'
source_filename = "slices.3e3c2f9834ebff52-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_63229798ca6e8b951457aeba9b1c6cb4 = private unnamed_addr constant [10 x i8] c"slices.rs\00", align 1
@alloc_fb2e4a1f6183c22ed8ca2916e61b4459 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\05\00\00\00'\00\00\00" }>, align 8

; Function Attrs: nonlazybind uwtable
define void @saxpy(ptr noalias noundef nonnull align 4 captures(none) %y.0, i64 noundef range(i64 0, 2305843009213693952) %y.1, ptr noalias noundef nonnull readonly align 4 captures(none) %x.0, i64 noundef range(i64 0, 2305843009213693952) %x.1, float noundef %a) unnamed_addr #0 !dbg !7 {
start:
  %_0.i.i.i5.not = icmp eq i64 %y.1, 0, !dbg !12
  br i1 %_0.i.i.i5.not, label %bb6, label %bb5, !dbg !30

bb5:                                              ; preds = %start, %bb8
  %spec.select8 = phi i64 [ %spec.select, %bb8 ], [ 1, %start ]
  %iter.sroa.0.07 = phi i64 [ %spec.select8, %bb8 ], [ 0, %start ]
  %_15 = icmp samesign ult i64 %iter.sroa.0.07, %x.1, !dbg !31
  br i1 %_15, label %bb8, label %panic, !dbg !31

bb6:                                              ; preds = %bb8, %start
  ret void, !dbg !33

panic:                                            ; preds = %bb5
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCs27Vx93FoQ6z_4core9panicking18panic_bounds_check(i64 noundef %iter.sroa.0.07, i64 noundef %x.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_fb2e4a1f6183c22ed8ca2916e61b4459) #2, !dbg !31
  unreachable, !dbg !31

bb8:                                              ; preds = %bb5
  %0 = getelementptr inbounds nuw float, ptr %x.0, i64 %iter.sroa.0.07, !dbg !31
  %_13 = load float, ptr %0, align 4, !dbg !31, !noundef !11
  %scaled = fmul float %a, %_13, !dbg !34
  %_16 = fadd float %scaled, -5.000000e-01, !dbg !35
  %1 = getelementptr inbounds nuw float, ptr %y.0, i64 %iter.sroa.0.07, !dbg !37
  %2 = load float, ptr %1, align 4, !dbg !37, !noundef !11
  %3 = fadd float %2, %_16, !dbg !37
  store float %3, ptr %1, align 4, !dbg !37
  %_0.i.i.i = icmp samesign ult i64 %spec.select8, %y.1, !dbg !12
  %_0.i1.i.i = zext i1 %_0.i.i.i to i64, !dbg !38
  %spec.select = add nuw i64 %spec.select8, %_0.i1.i.i, !dbg !38
  br i1 %_0.i.i.i, label %bb5, label %bb6, !dbg !30
}

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCs27Vx93FoQ6z_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { noinline noreturn }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.96.0 (ac68faa20 2026-05-25)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.96.0 (ac68faa20 2026-05-25))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "slices.rs/@/slices.3e3c2f9834ebff52-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "saxpy", scope: !9, file: !8, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "slices.rs", directory: ".", checksumkind: CSK_MD5, checksum: "f69f5b901c3d4c8b587106f332dfc44c")
!9 = !DINamespace(name: "slices", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 1915, column: 50, scope: !13, inlinedAt: !19)
!13 = distinct !DISubprogram(name: "lt", linkageName: "_RNvXsU_NtNtCs27Vx93FoQ6z_4core3cmp5implsjNtB7_10PartialOrd2lt", scope: !15, file: !14, line: 1915, type: !10, scopeLine: 1915, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!14 = !DIFile(filename: "library/core/src/cmp.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "736a93835c8eb09f7e6c373983e20e04")
!15 = !DINamespace(name: "{impl#58}", scope: !16)
!16 = !DINamespace(name: "impls", scope: !17)
!17 = !DINamespace(name: "cmp", scope: !18)
!18 = !DINamespace(name: "core", scope: null)
!19 = distinct !DILocation(line: 900, column: 12, scope: !20, inlinedAt: !25)
!20 = distinct !DISubprogram(name: "spec_next<usize>", linkageName: "_ZN89_$LT$core..ops..range..Range$LT$T$GT$$u20$as$u20$core..iter..range..RangeIteratorImpl$GT$9spec_next17hbeba42a8b339faeaE", scope: !22, file: !21, line: 899, type: !10, scopeLine: 899, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!21 = !DIFile(filename: "library/core/src/iter/range.rs", directory: "/rustc/ac68faa20c58cbccd01ee7208bf3b6e93a7d7f96", checksumkind: CSK_MD5, checksum: "8a1edc6f95cc68d16f4520681467edec")
!22 = !DINamespace(name: "{impl#5}", scope: !23)
!23 = !DINamespace(name: "range", scope: !24)
!24 = !DINamespace(name: "iter", scope: !18)
!25 = distinct !DILocation(line: 985, column: 14, scope: !26, inlinedAt: !28)
!26 = distinct !DISubprogram(name: "next<usize>", linkageName: "_ZN4core4iter5range101_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..Range$LT$A$GT$$GT$4next17h7420cdbfbd7b3573E", scope: !27, file: !21, line: 984, type: !10, scopeLine: 984, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!27 = !DINamespace(name: "{impl#6}", scope: !23)
!28 = distinct !DILocation(line: 4, column: 14, scope: !29)
!29 = distinct !DILexicalBlock(scope: !7, file: !8, line: 4, column: 5)
!30 = !DILocation(line: 4, column: 14, scope: !29)
!31 = !DILocation(line: 5, column: 40, scope: !32)
!32 = distinct !DILexicalBlock(scope: !29, file: !8, line: 4, column: 5)
!33 = !DILocation(line: 8, column: 2, scope: !7)
!34 = !DILocation(line: 5, column: 36, scope: !32)
!35 = !DILocation(line: 6, column: 17, scope: !36)
!36 = distinct !DILexicalBlock(scope: !32, file: !8, line: 5, column: 9)
!37 = !DILocation(line: 6, column: 9, scope: !36)
!38 = !DILocation(line: 900, column: 12, scope: !20, inlinedAt: !25)
