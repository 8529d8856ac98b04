//! A compiler's flags, each with its argument.

use super::Language;

/// Those of clang, GCC and rustc whose argument may be the next word, as far as they matter here.
const TAKE_ARGUMENT: &[&str] = &[
    "-o",
    "-x",
    "-D",
    "-U",
    "-I",
    "-F",
    "-B",
    "-L",
    "-MF",
    "-MT",
    "-MQ",
    "-MJ",
    "-arch",
    "-target",
    "-include",
    "-include-pch",
    "-imacros",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-isysroot",
    "-iframework",
    "-ivfsoverlay",
    "-mllvm",
    "-Xclang",
    "-Xpreprocessor",
    "-Xassembler",
    "-Xlinker",
    "--param",
    "--sysroot",
    "--target",
    "--serialize-diagnostics",
    "--emit",
    "--out-dir",
    "--edition",
    "--crate-name",
    "--crate-type",
];

/// The starts of clang's flags that ask for other output than IR, or leave files in the user's build.
const ABOUT_OUTPUT: &[&str] = &[
    "-o",
    "-M",
    "-Wp,-M",
    "-flto",
    "-save-temps",
    "--save-temps",
    "--coverage",
    "-ftest-coverage",
    "-ftime-trace",
    "-gsplit-dwarf",
    "-fsave-optimization-record",
    "-foptimization-record",
    "--serialize-diagnostics",
    "-fdiagnostics-color",
    "-fcolor-diagnostics",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub name: String,
    pub argument: Option<String>,
}

pub fn group(words: &[String]) -> Vec<Flag> {
    let mut words = words.iter().cloned();
    let mut flags = Vec::new();
    while let Some(name) = words.next() {
        let takes_argument = TAKE_ARGUMENT.contains(&name.as_str());
        let argument = takes_argument.then(|| words.next()).flatten();
        flags.push(Flag { name, argument });
    }
    flags
}

pub fn words(flags: &[Flag]) -> impl Iterator<Item = &str> {
    flags.iter().flat_map(Flag::words)
}

/// The value of the last flag that is `NAME VALUE` or `NAME=VALUE`.
pub fn value_of<'a>(flags: &'a [Flag], names: &[&str]) -> Option<&'a str> {
    flags.iter().rev().find_map(|flag| {
        let apart = || Some((flag.name.as_str(), flag.argument.as_deref()?));
        let (name, value) = flag.name.split_once('=').or_else(apart)?;
        names.contains(&name).then_some(value)
    })
}

/// The triple that the flags ask for. Without one, a compiler makes code for this machine.
pub fn machine(flags: &[Flag]) -> &str {
    value_of(flags, &["--target", "-target", "-arch"]).unwrap_or(std::env::consts::ARCH)
}

impl Flag {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        [self.name.as_str()]
            .into_iter()
            .chain(self.argument.as_deref())
    }

    pub fn is_about_output(&self, language: Language) -> bool {
        match language {
            Language::C | Language::Cpp => self.name == "-c" || self.starts_with_any(ABOUT_OUTPUT),
            Language::Rust => self.starts_with_any(&["-o", "--emit", "--out-dir"]),
        }
    }

    /// Whether the page's clang can take it, and it tells nothing of the user's folders.
    pub fn suits_link(&self) -> bool {
        let is_plain =
            |word: &str| !word.contains(['/', '\\']) && !word.contains(char::is_whitespace);
        self.starts_with_any(&["-D", "-U", "-f", "-m", "-std="]) && self.words().all(is_plain)
    }

    fn starts_with_any(&self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.name.starts_with(start))
    }
}
