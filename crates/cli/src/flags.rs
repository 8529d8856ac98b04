//! A flag for each of the engine's options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches, value_parser};
use vplan_engine::{Options, Setting, Takes};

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
                    .set(&mut self.options, value)
                    .map_err(|fault| Error::raw(ErrorKind::InvalidValue, fault))?;
            }
            self.given.push(setting);
        }
        Ok(())
    }
}
