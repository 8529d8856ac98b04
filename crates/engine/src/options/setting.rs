//! Options by name, for whatever reads or writes them as text: the command line, the page, lessons and plan files.

use super::Options;

/// One option.
pub struct Setting {
    pub(super) field: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// What help calls its value, such as `N`.
    pub placeholder: &'static str,
    /// The label of its control.
    pub title: &'static str,
    pub(super) takes: fn() -> Takes,
    pub(super) clear: fn(&mut Options),
    pub(super) read: fn(&mut Options, &str) -> Option<()>,
    pub(super) write: fn(&Options) -> Vec<String>,
}

/// The values that a [`Setting`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    /// `yes` or `no`. As a flag, it has no value.
    Switch,
    /// A whole number.
    Number,
    /// One of these names.
    OneOf(Vec<&'static str>),
    /// Any of these names, with commas between them. They add to those that it has.
    SomeOf(Vec<&'static str>),
}

impl Setting {
    /// The option that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        Options::SETTINGS
            .iter()
            .find(|setting| setting.name() == name)
    }

    /// Its flag, without the dashes.
    pub fn name(&self) -> String {
        self.field.replace('_', "-")
    }

    /// The values that it takes.
    pub fn takes(&self) -> Takes {
        (self.takes)()
    }

    /// Its values in `options`, as [`Setting::set`] takes them. There is none if it is left out.
    pub fn values(&self, options: &Options) -> Vec<String> {
        (self.write)(options)
    }

    /// Whether `options` has another value for it than the default.
    pub fn is_set(&self, options: &Options) -> bool {
        self.values(options) != self.values(&Options::default())
    }

    /// Puts it back to its default.
    pub fn clear(&self, options: &mut Options) {
        (self.clear)(options);
    }

    /// Gives it a value.
    ///
    /// # Errors
    /// A clause that says what it takes instead.
    pub fn set(&self, options: &mut Options, value: &str) -> Result<(), String> {
        (self.read)(options, value).ok_or_else(|| {
            let wanted = match self.takes() {
                Takes::Switch => "`yes` or `no`".to_owned(),
                Takes::Number => "a whole number".to_owned(),
                Takes::OneOf(names) | Takes::SomeOf(names) => {
                    format!("one of {}", names.join(", "))
                }
            };
            format!("`{}` takes {wanted}, and not `{value}`", self.name())
        })
    }
}

impl Options {
    /// The words of a command line that asks for these options. None of them needs quotes.
    pub fn flags(&self) -> Vec<String> {
        let mut words = Vec::new();
        for setting in Self::SETTINGS.iter().filter(|it| it.is_set(self)) {
            for value in setting.values(self) {
                words.push(format!("--{}", setting.name()));
                words.extend((setting.takes() != Takes::Switch).then_some(value));
            }
        }
        words
    }
}

/// An enum whose values have names.
pub trait Choice: Copy + PartialEq {
    fn named() -> Vec<(&'static str, Self)>;

    fn names() -> Vec<&'static str> {
        Self::named().into_iter().map(|(name, _)| name).collect()
    }

    fn parse(text: &str) -> Option<Self> {
        Self::named()
            .into_iter()
            .find_map(|(name, value)| (name == text).then_some(value))
    }

    fn text(self) -> String {
        Self::named()
            .into_iter()
            .filter(|&(_, value)| value == self)
            .map(|(name, _)| name)
            .collect()
    }
}

/// The type of an option.
pub(super) trait Field {
    fn takes() -> Takes;
    fn read(&mut self, text: &str) -> Option<()>;
    fn write(&self) -> Vec<String>;
}

impl Field for bool {
    fn takes() -> Takes {
        Takes::Switch
    }

    fn read(&mut self, text: &str) -> Option<()> {
        *self = ["no", "yes"].into_iter().position(|word| word == text)? == 1;
        Some(())
    }

    fn write(&self) -> Vec<String> {
        vec![if *self { "yes" } else { "no" }.to_owned()]
    }
}

impl Field for Option<u32> {
    fn takes() -> Takes {
        Takes::Number
    }

    fn read(&mut self, text: &str) -> Option<()> {
        *self = Some(text.parse().ok()?);
        Some(())
    }

    fn write(&self) -> Vec<String> {
        self.iter().map(u32::to_string).collect()
    }
}

impl<T: Choice> Field for T {
    fn takes() -> Takes {
        Takes::OneOf(T::names())
    }

    fn read(&mut self, text: &str) -> Option<()> {
        *self = T::parse(text)?;
        Some(())
    }

    fn write(&self) -> Vec<String> {
        vec![self.text()]
    }
}

impl<T: Choice> Field for Option<T> {
    fn takes() -> Takes {
        Takes::OneOf(T::names())
    }

    fn read(&mut self, text: &str) -> Option<()> {
        *self = Some(T::parse(text)?);
        Some(())
    }

    fn write(&self) -> Vec<String> {
        self.iter().map(|value| value.text()).collect()
    }
}

impl<T: Choice> Field for Vec<T> {
    fn takes() -> Takes {
        Takes::SomeOf(T::names())
    }

    fn read(&mut self, text: &str) -> Option<()> {
        let values: Option<Vec<_>> = text.split(',').map(|name| T::parse(name.trim())).collect();
        for value in values? {
            self.retain(|&other| other != value);
            self.push(value);
        }
        Some(())
    }

    fn write(&self) -> Vec<String> {
        self.iter().map(|value| value.text()).collect()
    }
}

/// Declares [`Options`], and a [`Setting`] for each of its fields.
macro_rules! options {
    ($(#[doc = $help:literal] $field:ident: $type:ty = ($placeholder:literal, $title:literal),)*) => {
        /// What is left out, the loop's metadata and then the cost model choose.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Options {
            $(#[doc = $help] pub $field: $type,)*
        }

        impl Options {
            /// Each option, in the order in which help lists them.
            pub const SETTINGS: &[Setting] = &[$(Setting {
                field: stringify!($field),
                help: $help.trim_ascii(),
                placeholder: $placeholder,
                title: $title,
                clear: |options| options.$field = Default::default(),
                takes: <$type as setting::Field>::takes,
                read: |options, text| setting::Field::read(&mut options.$field, text),
                write: |options| setting::Field::write(&options.$field),
            },)*];
        }
    };
}
pub(super) use options;
