//! Any text is a whole lesson or is refused at one of its lines, however its lines end.
#![no_main]

use vplan_lesson::{Lesson, is_lesson};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Lesson::parse(text) {
        Err(error) => assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        Ok(lesson) => {
            assert!(
                is_lesson(text)
                    && !lesson.pages.is_empty()
                    && (lesson.c.is_some() || lesson.ir.is_some())
            );
            for page in &lesson.pages {
                page.scene.request("").options.validate().unwrap();
                page.scene
                    .comparison()
                    .inspect(|options| options.validate().unwrap());
            }
            assert_eq!(Lesson::parse(&text.replace('\n', "\r\n")), Ok(lesson));
        }
    }
});
