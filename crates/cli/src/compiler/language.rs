//! The languages that need a compiler, by the names of their files.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" | "CC" | "CXX" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    pub fn compiler(self) -> &'static str {
        match self {
            Self::C | Self::Cpp => "clang",
            Self::Rust => "rustc",
        }
    }
}

impl From<Language> for vplan_engine::data::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::C => Self::C,
            Language::Cpp => Self::Cpp,
            Language::Rust => Self::Rust,
        }
    }
}
