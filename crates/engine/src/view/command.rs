//! The command line that does what a request asks.

use super::data::Request;
use crate::{BranchStyle, MaskEquality, MaskStyle, TargetName};

impl Request {
    /// The `vplan vectorize` command for this request's loop and options, quoted for a POSIX shell.
    ///
    /// ```
    /// let mut request = vplan_engine::Request::default();
    /// request.options.vf = Some(8);
    /// request.function = Some("$f".into());
    /// assert_eq!(request.command("loop.ll"), "vplan vectorize loop.ll --function '$f' --vf 8");
    /// ```
    pub fn command(&self, file: &str) -> String {
        let options = &self.options;
        let number = |number: Option<u32>| number.map(|number| number.to_string());
        let valued = [
            ("--function", self.function.clone()),
            ("--loop", self.header.clone()),
            ("--target", unless_default(options.target, TargetName::name)),
            ("--vf", number(options.vf)),
            ("--uf", number(options.uf)),
            ("--tail", options.tail.map(|tail| tail.name().to_owned())),
            ("--epilogue-vf", number(options.epilogue_vf)),
            ("--masks", unless_default(options.masks, MaskStyle::name)),
            ("--mask-equality", unless_default(options.mask_equality, MaskEquality::name)),
            ("--branches", unless_default(options.branches, BranchStyle::name)),
        ];
        let without = options.without.iter().map(|safeguard| ("--without", Some(safeguard.name().to_owned())));
        let switches = [
            ("--scalable", options.scalable),
            ("--in-loop-reductions", options.in_loop_reductions),
            ("--force-combine", options.force_combine),
        ];

        let mut words = vec!["vplan vectorize".to_owned(), quote(file)];
        words.extend(
            valued.into_iter().chain(without).filter_map(|(flag, value)| Some(format!("{flag} {}", quote(&value?)))),
        );
        words.extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(flag, _)| flag.to_owned()));
        words.join(" ")
    }
}

fn unless_default<T: Default + PartialEq>(choice: T, name: fn(T) -> &'static str) -> Option<String> {
    (choice != T::default()).then(|| name(choice).to_owned())
}

pub(super) fn quote(word: &str) -> String {
    // No quoting keeps a control character from acting on the terminal that it is pasted into.
    let printable = word.replace(char::is_control, "");
    shlex::try_quote(&printable).unwrap_or_default().into_owned()
}
