; <script>alert("comment")</script> Markup in every place where IR can have text.
source_filename = "<img src=x onerror=alert(1)>"

@"<i>text</i>" = constant [9 x i8] c"</svg><b>"

define void @"<img src=x onerror=alert(2)>"(ptr noalias %"<b>a</b>", i64 %"n&amp;\22'") {
"<u>entry</u>":
  br label %"</text><script>"

"</text><script>":
  %"<i>" = phi i64 [ 0, %"<u>entry</u>" ], [ %"]]>", %"{0}\5C" ]
  %"<!--" = getelementptr i32, ptr %"<b>a</b>", i64 %"<i>"
  %"$(x)" = load i32, ptr %"<!--", align 4, !note !0
  %"<svg onload=alert(3)>" = icmp sgt i32 %"$(x)", 0 ; <iframe>
  br i1 %"<svg onload=alert(3)>", label %"<marquee>", label %"{0}\5C"

"<marquee>":
  store i32 0, ptr %"<!--", align 4
  br label %"{0}\5C"

"{0}\5C":
  %"]]>" = add nuw nsw i64 %"<i>", 1
  %done = icmp eq i64 %"]]>", %"n&amp;\22'"
  br i1 %done, label %exit, label %"</text><script>"

exit:
  ret void
}

!0 = !{!"<style>*{display:none}</style>"}
