use std::fs;

use vplan_engine::print;

use crate::{case, ir_files, llvm};

#[test]
fn valid_ir_prints_as_it_is_written() {
    for path in ir_files("tests/cases/parse") {
        let source = fs::read_to_string(&path).unwrap();
        assert_eq!(llvm(&source).err(), None, "{path:?}");
        assert_eq!(print(&source).unwrap(), source, "{path:?}");
    }
}

#[test]
fn how_a_file_was_saved_does_not_show() {
    for path in ir_files("tests/cases/parse") {
        let clean = fs::read_to_string(&path).unwrap();
        let saved = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.replace("\n  ", "\n\t").replace(" = ", "\t=\t"),
            clean.replace("\n  ", "\n\u{a0}\u{a0}"),
            clean.replace('\n', "  \n") + "\n\n",
            clean.trim_end().to_owned(),
        ];
        for source in saved {
            assert_eq!(print(&source).unwrap(), clean, "{path:?}");
        }
    }
}

#[test]
fn other_spellings_mean_what_they_do_to_llvm() {
    let source = r#"
        %word = type i32
        define i32 @"f"(%word, ptr %"\70") { /* a comment */
          add i32 %0, u0xFF  ; unnamed
          store i8 255, ptr %p
          store i32 s0xF0, ptr %p
          store half 1.5, ptr %p
          store double 1.5, ptr %p
          store float 0x7FF8000000000000, ptr %p
          br label %3
          br label %a$b
        a$b: ret i32 %002
        }"#;
    let printed = print(source).unwrap();
    assert!(
        printed.contains("%2 = add i32 %0, 255") && printed.contains("store double 1.500000e+00"),
        "{printed}"
    );
    assert_eq!(llvm(&printed).unwrap(), llvm(source).unwrap());
}

#[test]
fn a_function_alone_becomes_a_module() {
    let source = "
        define linkonce_odr i32 @f(ptr %p) #0 comdat personality ptr @unwinder !dbg !1 {
            #dbg_value(ptr %p, !2, !DIExpression(), !3)
          call void @llvm.dbg.value(metadata ptr %p, metadata !2, metadata !DIExpression())
          %own = call ptr @llvm.threadlocal.address.p0(ptr @errno)
          %x = load i32, ptr addrspace(1) @table, !tbaa !4
          %y = call i32 (ptr, ...) @printf(ptr %own, i32 %x) #1, !dbg !3
          %z = call i32 @llvm.smax(i32 %x, i32 %y)
          %w = call i8 @llvm.smax(i8 1, i8 2)
          ret i32 %z
        }";
    let printed = print(source).unwrap();
    assert_eq!(llvm(&printed).err(), None, "{printed}");
    assert!(
        printed.contains("declare i32 @printf(ptr, ...)") && !printed.contains(['!', '#']),
        "{printed}"
    );
    assert_eq!(print(&printed).unwrap(), printed);
}

#[test]
fn a_loop_keeps_its_hints_when_debug_info_is_filtered_out() {
    let source = case("parse/debug-info.ll");
    let filtered: Vec<_> = source
        .lines()
        .filter(|line| !line.starts_with('!') || !line.contains("!DI"))
        .collect();
    let printed = print(&filtered.join("\n")).unwrap();
    assert!(
        printed.contains("!7 = distinct !{!7, !{!\"llvm.loop.mustprogress\"}}"),
        "{printed}"
    );
    assert!(llvm(&printed).unwrap().contains("!llvm.loop"));
}

#[test]
fn a_dropped_attachment_joins_no_tokens() {
    assert_eq!(
        print("attributes #0 = { odd(4, !dbg !22t) }").unwrap(),
        "attributes #0 = { odd(4 t) }\n"
    );
}
