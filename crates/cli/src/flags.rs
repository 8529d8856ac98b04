//! A flag for each of the engine's options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches, value_parser};
use vplan_engine::{Options, Setting, Takes};

use crate::native;

const CPU: &str = "cpu";
const NATIVE: &str = "native";

pub struct OptionFlags {
    pub options: Options,
    /// Those that are on the command line.
    pub given: Vec<&'static Setting>,
}

fn flag(setting: &Setting) -> Arg {
    let flag = Arg::new(setting.name())
        .long(setting.name())
        .help(setting.help);
    let valued = flag.clone().value_name(setting.placeholder);
    match setting.takes() {
        Takes::Switch => flag
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("yes"),
        Takes::Number => valued.value_parser(value_parser!(u32).map(|number| number.to_string())),
        Takes::OneOf(names) if setting.name() == CPU => {
            valued.value_parser(PossibleValuesParser::new(names.into_iter().chain([NATIVE])))
        }
        Takes::OneOf(names) => valued
            .value_parser(PossibleValuesParser::new(names))
            .default_values(setting.values(&Options::default())),
        Takes::SomeOf(names) => valued
            .value_parser(PossibleValuesParser::new(names))
            .value_delimiter(',')
            .action(ArgAction::Append),
    }
}

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Options::SETTINGS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Self {
            options: Options::default(),
            given: Vec::new(),
        };
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let is_given = |setting: &&Setting| {
            matches.value_source(&setting.name()) == Some(ValueSource::CommandLine)
        };
        for setting in Options::SETTINGS.iter().filter(is_given) {
            for value in matches
                .get_many::<String>(&setting.name())
                .into_iter()
                .flatten()
            {
                setting
                    .set(&mut self.options, resolved(value)?)
                    .map_err(|fault| Error::raw(ErrorKind::InvalidValue, fault))?;
            }
            self.given.push(setting);
        }
        if let Some(cpu) = self.options.cpu
            && !self.given.iter().any(|it| it.name() == "target")
        {
            self.options.target = cpu.best_target();
        }
        Ok(())
    }
}

/// The engine knows nothing of the machine that it runs on, and links and plan files have to mean the same everywhere.
fn resolved(value: &str) -> Result<&str, Error> {
    if value != NATIVE {
        return Ok(value);
    }
    let unknown = "this machine's processor has no cost table; name one that is like it";
    native::host()
        .map(|cpu| cpu.name())
        .ok_or_else(|| Error::raw(ErrorKind::InvalidValue, unknown))
}
