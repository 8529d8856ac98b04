//! One edit that fills many cells of an array. Its name is that of the first with two dots after the index: `b[0..]`.

use super::super::value::scramble;

const FORMS: &str = "a list such as `3, -1, 0`, a range such as `0..15 by 3`, `uniform(-5, 5)`, `normal(0, 2)` \
    or `30% 1 else 0`";

/// Values for the cells of an array, from one of them on.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(Rule);

#[derive(Clone, Debug, PartialEq)]
enum Rule {
    /// The values stay text, since a 64-bit integer does not fit a float.
    List {
        values: Vec<String>,
        repeats: bool,
    },
    Range {
        first: f64,
        step: f64,
        length: Option<u64>,
    },
    Uniform(f64, f64),
    /// The mean and the standard deviation.
    Normal(f64, f64),
    /// The first value in this share of the cells.
    Either(f64, [String; 2]),
}

impl Row {
    /// Whether the text is meant to be more than one number.
    pub fn is_meant(text: &str) -> bool {
        let is_separator = |it: char| it.is_whitespace() || ",;([{".contains(it);
        text.trim().contains(is_separator) || text.contains("..")
    }

    /// The name of the edit that fills an array from this index on.
    pub fn name(array: &str, start: i64) -> String {
        format!("{array}[{start}..]")
    }

    /// The array and the index in the name of a cell, or of a row.
    pub fn place(name: &str) -> Option<(&str, i64)> {
        let (array, index) = name.strip_suffix(']')?.rsplit_once('[')?;
        Some((array, index.trim_end_matches("..").parse().ok()?))
    }

    /// # Errors
    /// What was expected.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text
            .to_lowercase()
            .replace(['−', '–'], "-")
            .replace('…', "...");
        let text = text
            .replace("...", " repeat ")
            .replace("..", " to ")
            .replace('%', " % ");
        let words = text.split(|it: char| it.is_whitespace() || ",;()[]{}".contains(it));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        rule(&words)
            .map(Self)
            .ok_or_else(|| format!("a row takes {FORMS}"))
    }

    /// Whether it has a value for the cell that is this far from its first.
    pub fn covers(&self, distance: i64) -> bool {
        let length = match &self.0 {
            Rule::List {
                values,
                repeats: false,
            } => Some(values.len() as u64),
            Rule::Range { length, .. } => *length,
            _ => None,
        };
        u64::try_from(distance).is_ok_and(|distance| length.is_none_or(|length| distance < length))
    }

    /// `key` picks among the values of a distribution.
    pub(super) fn value(&self, distance: u64, key: u64, is_whole: bool) -> String {
        let chance = |draw: u64| {
            (scramble([scramble([key, draw]), distance]) >> 11) as f64 / (1_u64 << 53) as f64
        };
        let number = match self.0 {
            Rule::List { ref values, .. } => {
                return values[(distance % values.len() as u64) as usize].clone();
            }
            Rule::Either(share, ref values) => {
                return values[usize::from(chance(0) >= share)].clone();
            }
            Rule::Range { first, step, .. } => first + step * distance as f64,
            Rule::Uniform(least, most) if is_whole => {
                (least + (most - least + 1.0) * chance(0)).floor()
            }
            Rule::Uniform(least, most) => least + (most - least) * chance(0),
            // Twelve uniform draws have a variance of 1, and need no function that machines round differently.
            Rule::Normal(mean, deviation) => {
                let number = mean + deviation * ((0..12).map(chance).sum::<f64>() - 6.0);
                if is_whole { number.round() } else { number }
            }
        };
        number.to_string()
    }
}

fn rule(words: &[&str]) -> Option<Rule> {
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    let is_value = |word: &&str| {
        word.parse::<f64>().is_ok() || word.starts_with("0x") || ["true", "false"].contains(word)
    };
    let list = |values: &[&str], repeats| {
        let is_list = !values.is_empty() && values.iter().all(is_value);
        is_list.then(|| Rule::List {
            values: values.iter().map(|&it| it.to_owned()).collect(),
            repeats,
        })
    };
    match *words {
        ["uniform", least, most] => {
            let (least, most) = (number(least)?, number(most)?);
            (least <= most).then_some(Rule::Uniform(least, most))
        }
        ["normal", mean, deviation] => Some(Rule::Normal(number(mean)?, number(deviation)?)),
        [percent, "%", first, "else", second] if [first, second].iter().all(is_value) => {
            let share = number(percent).filter(|it| (0.0..=100.0).contains(it))? / 100.0;
            Some(Rule::Either(share, [first, second].map(str::to_owned)))
        }
        [first, "to"] => range(number(first)?, None, None),
        [first, "to", "by", step] => range(number(first)?, None, Some(number(step)?)),
        [first, "to", last] => range(number(first)?, Some(number(last)?), None),
        [first, "to", last, "by", step] => {
            range(number(first)?, Some(number(last)?), Some(number(step)?))
        }
        [ref values @ .., "repeat"] => list(values, true),
        _ => list(words, false),
    }
}

fn range(first: f64, last: Option<f64>, step: Option<f64>) -> Option<Rule> {
    let step = step.unwrap_or(1.0);
    let Some(last) = last else {
        return Some(Rule::Range {
            first,
            step,
            length: None,
        });
    };
    // So that `0..0.3 by 0.1` reaches its end.
    let steps = ((last - first) / step).abs() + 1e-9;
    (step != 0.0).then(|| Rule::Range {
        first,
        step: step.copysign(last - first),
        length: Some((steps as u64).saturating_add(1)),
    })
}

#[cfg(test)]
mod tests {
    use super::Row;

    fn values(text: &str, most: i64) -> Vec<f64> {
        let row = Row::parse(text).unwrap();
        let covered = (0..most).filter(|&at| row.covers(at));
        covered
            .map(|at| row.value(at as u64, 7, true).parse().unwrap())
            .collect()
    }

    #[test]
    fn lists_and_ranges_end_unless_they_are_told_to_go_on() {
        assert_eq!(values("[3,\t−1\r\n0]", 5), [3.0, -1.0, 0.0]);
        assert_eq!(values("1, 0, ...", 5), [1.0, 0.0, 1.0, 0.0, 1.0]);
        assert_eq!(values("2..-1", 9), [2.0, 1.0, 0.0, -1.0]);
        assert_eq!(values("0..7 by 3", 9), [0.0, 3.0, 6.0]);
        assert_eq!(values("5.. by -2", 3), [5.0, 3.0, 1.0]);
        for wrong in [
            "1, x",
            "0..5 by 0",
            "uniform(3, 1)",
            "120% 1 else 0",
            "[]",
            "...",
        ] {
            assert!(Row::parse(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn distributions_have_their_bounds_and_their_means() {
        let mean = |text| values(text, 4000).iter().sum::<f64>() / 4000.0;
        let uniform = values("uniform(-2, 2)", 200);
        assert!(
            uniform.contains(&-2.0)
                && uniform.contains(&2.0)
                && uniform.iter().all(|it| it.abs() <= 2.0)
        );
        assert!((mean("30% 1 else 0") - 0.3).abs() < 0.03);
        assert!((mean("normal(50, 10)") - 50.0).abs() < 1.0);
    }
}
