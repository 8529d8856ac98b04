//! The command line that does what a request asks.

use crate::Request;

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
        let mut words = vec!["vplan vectorize".to_owned(), quote(file)];
        for (flag, name) in [("--function", &self.function), ("--loop", &self.header)] {
            words.extend(name.iter().flat_map(|name| [flag.to_owned(), quote(name)]));
        }
        words.extend(self.options.flags());
        words.join(" ")
    }
}

pub(super) fn quote(word: &str) -> String {
    // No quoting keeps a control character from acting on the terminal that it is pasted into.
    let printable = word.replace(char::is_control, "");
    shlex::try_quote(&printable)
        .unwrap_or_default()
        .into_owned()
}
