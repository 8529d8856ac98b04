//! Permalinks: all that the page shows, in the fragment of a URL.
//!
//! ```
//! use vplan_permalink::{Source, State};
//!
//! let mut state = State::new(Source::example("nested-ifs", 1));
//! state.options.vf = Some(8);
//! let fragment = state.encode()?;
//! assert_eq!(State::decode(&fragment)?, state);
//! # Ok::<(), vplan_permalink::Error>(())
//! ```

mod course;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use vplan_engine::data::Reference;
use vplan_engine::{Notation, Options};

pub use course::{COURSE_PAGE, CourseLink, CourseSource};

const VERSION: u32 = 1;
const RELEASE: u32 = 2;

/// The most bytes that a [`State`] may take as JSON.
pub const MAX_BYTES: usize = 8 << 20;

/// What a permalink holds. What is missing from a link has its default, so later releases can add fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The code.
    pub source: Source,
    /// See [`Request::function`](vplan_engine::Request::function).
    #[serde(default, skip_serializing_if = "is_default")]
    pub function: Option<String>,
    /// See [`Request::header`](vplan_engine::Request::header).
    #[serde(default, skip_serializing_if = "is_default")]
    pub header: Option<String>,
    /// In full: they do not depend on those that an example opens with.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        serialize_with = "write_options"
    )]
    pub options: Options,
    /// See [`Request::step`](vplan_engine::Request::step).
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<String>,
    /// How the plan is written. Links from before there was a choice have LLVM's notation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notation: Notation,
    /// What is selected.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selection: Option<Reference>,
    /// The options of the second configuration, where two are compared.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        serialize_with = "write_comparison"
    )]
    pub comparison: Option<Options>,
    #[serde(default, skip_serializing_if = "is_default")]
    page: BTreeMap<String, Value>,
    /// The release whose choices the link counts on. The first did not write it.
    #[serde(default)]
    release: u32,
}

/// The code of a [`State`], or where to find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Source {
    /// An unedited example. The site keeps every revision.
    #[non_exhaustive]
    Example {
        /// The stem of its files.
        name: String,
        /// From 1.
        revision: u32,
    },
    /// The loop of an unedited lesson. The site keeps every revision.
    #[non_exhaustive]
    Lesson {
        /// The stem of its files.
        name: String,
        /// From 1.
        revision: u32,
    },
    /// LLVM IR, or a log of LLVM's plans.
    Llvm(String),
    /// C.
    C(Compiled),
    /// C++.
    Cpp(Compiled),
    /// Rust, which the page shows but cannot compile.
    Rust(Compiled),
}

/// Source code with its IR, so that a link opens without a compiler.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Compiled {
    /// What the user wrote.
    pub text: String,
    /// The compiler's flags, with spaces between them.
    pub flags: String,
    /// What the compiler made of it, which the user may have edited.
    pub ir: String,
}

/// Why a link cannot be made or opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It was cut short or altered.
    #[error("This link is damaged: {0}. It may have been cut short when it was copied.")]
    Damaged(String),
    /// It has this version of the format, which this release does not know.
    #[error("This link has format {0}, which needs a newer release of VPlan Explorer.")]
    TooNew(u32),
    /// It holds more than [`MAX_BYTES`].
    #[error("A link can hold {} MiB at most, and this one would hold more.", MAX_BYTES >> 20)]
    TooLarge,
}

impl State {
    /// This source, with everything else at its default.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            function: None,
            header: None,
            options: Options::default(),
            step: None,
            notation: Notation::default(),
            selection: None,
            comparison: None,
            page: BTreeMap::new(),
            release: RELEASE,
        }
    }

    /// What only the page reads: the lanes' inputs, the lesson, the open panes.
    pub fn page<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let fields = Value::Object(self.page.clone().into_iter().collect());
        serde_json::from_value(fields).map_err(|error| Error::Damaged(error.to_string()))
    }

    /// Keeps the fields of `page` that differ from its default, so `T` must read a missing field as its default.
    pub fn set_page<T: Default + Serialize>(&mut self, page: &T) {
        self.page = changed_fields(page);
    }

    /// The URL's fragment, without `#`.
    pub fn encode(&self) -> Result<String, Error> {
        pack(serde_json::to_vec(self).expect("a state has only strings as keys"))
    }

    /// Reads a URL's fragment, with or without `#`.
    pub fn decode(fragment: &str) -> Result<Self, Error> {
        serde_json::from_slice(&unpack(fragment)?)
            .map(Self::migrated)
            .map_err(|error| Error::Damaged(error.to_string()))
    }

    /// The first release took only the loops that LLVM takes, and its links go on showing the loop and the verdict that
    /// they showed.
    fn migrated(mut self) -> Self {
        if self.release < 2 {
            self.options.like_llvm = true;
            if let Some(comparison) = &mut self.comparison {
                comparison.like_llvm = true;
            }
        }
        self.release = RELEASE;
        self
    }
}

impl Source {
    /// See [`Source::Example`].
    pub fn example(name: impl Into<String>, revision: u32) -> Self {
        Self::Example {
            name: name.into(),
            revision,
        }
    }

    /// See [`Source::Lesson`].
    pub fn lesson(name: impl Into<String>, revision: u32) -> Self {
        Self::Lesson {
            name: name.into(),
            revision,
        }
    }
}

impl Compiled {
    /// `ir` is what clang makes of `text` with `flags`.
    pub fn new(text: impl Into<String>, flags: impl Into<String>, ir: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            flags: flags.into(),
            ir: ir.into(),
        }
    }
}

fn pack(json: Vec<u8>) -> Result<String, Error> {
    if json.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9));
    Ok(format!("v{VERSION}.{packed}"))
}

fn unpack(fragment: &str) -> Result<Vec<u8>, Error> {
    let damaged = |cause: &str| Error::Damaged(cause.to_owned());
    let (version, payload) =
        split_version(fragment).ok_or_else(|| damaged("it does not start with a version"))?;
    if version > VERSION {
        return Err(Error::TooNew(version));
    }
    let packed = URL_SAFE_NO_PAD
        .decode(payload)
        .map_err(|_| damaged("its characters do not decode"))?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::TooLarge,
        _ => damaged("its contents do not unpack"),
    })
}

/// The fields of a struct as JSON, without those that have their default, at any depth. Links are shorter so.
fn changed_fields<T: Default + Serialize>(value: &T) -> BTreeMap<String, Value> {
    let [value, default] =
        [value, &T::default()].map(|it| serde_json::to_value(it).unwrap_or_default());
    match without_defaults(value, &default) {
        Value::Object(fields) => fields.into_iter().collect(),
        _ => BTreeMap::new(),
    }
}

fn without_defaults(value: Value, default: &Value) -> Value {
    let Value::Object(fields) = value else {
        return value;
    };
    let changed = fields
        .into_iter()
        .filter_map(|(name, field)| match default.get(&name) {
            Some(default) if *default == field => None,
            Some(default) => Some((name, without_defaults(field, default))),
            None => Some((name, field)),
        });
    Value::Object(changed.collect())
}

fn write_options<S: Serializer>(options: &Options, serializer: S) -> Result<S::Ok, S::Error> {
    changed_fields(options).serialize(serializer)
}

fn write_comparison<S: Serializer>(
    options: &Option<Options>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    options.as_ref().map(changed_fields).serialize(serializer)
}

fn split_version(fragment: &str) -> Option<(u32, &str)> {
    let (version, payload) = fragment
        .trim()
        .trim_start_matches('#')
        .strip_prefix('v')?
        .split_once('.')?;
    Some((
        version.parse().ok().filter(|&version| version > 0)?,
        payload,
    ))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
