//! Packs the cost tables in `costs/` into arrays, so that they are small and need no reading at run time.

#[path = "src/target/operation.rs"]
#[allow(dead_code)]
mod operation;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Gives each different thing a number.
#[derive(Default)]
struct Palette(Vec<String>);

impl Palette {
    fn number(&mut self, text: &str) -> usize {
        let known = self.0.iter().position(|known| known == text);
        known.unwrap_or_else(|| {
            self.0.push(text.to_owned());
            self.0.len() - 1
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=costs");
    let files = fs::read_dir("costs")?.map(|entry| Ok(entry?.path()));
    let mut paths = files.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "tsv"));
    paths.sort();

    let mut code = String::new();
    let mut numbers = Palette::default();
    for path in paths {
        let table = pack(&fs::read_to_string(&path)?, &mut numbers);
        let table = table.map_err(|fault| format!("{}: {fault}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_ascii_uppercase();
        writeln!(code, "pub static {}: CostTable = {table};", name.display())?;
    }
    let numbers = numbers.0.join("f32, ");
    writeln!(code, "static NUMBERS: &[f32] = &[{numbers}f32];")?;
    let output = Path::new(&env::var("OUT_DIR")?).join("costs.rs");
    Ok(fs::write(output, code)?)
}

/// The expression for one `CostTable`.
fn pack(text: &str, numbers: &mut Palette) -> Result<String, Box<dyn Error>> {
    let mut lines = text.lines().map(|it| it.split('\t').collect::<Vec<_>>());
    let heading = lines.next().ok_or("it is empty")?;
    let processors = heading.get(4..).ok_or("it names no processor")?;
    let mut rows = Vec::new();
    for cells in lines {
        let fault = || format!("the row `{}` cannot be read", cells.join(" "));
        let row = read_row(&cells).filter(|(.., timings)| timings.len() == 3 * processors.len());
        rows.push(row.ok_or_else(fault)?);
    }
    rows.sort();

    let mut names = Palette::default();
    let keys: Vec<_> = rows.iter().map(|&(key, ..)| key).collect();
    let instructions: Vec<_> = rows.iter().map(|row| names.number(row.1)).collect();
    // Column by column, which compresses best.
    let columns = 0..3 * processors.len();
    let cells = columns.flat_map(|column| rows.iter().map(move |row| row.2[column]));
    let timings: Vec<_> = cells.map(|cell| numbers.number(cell)).collect();
    Ok(format!(
        "CostTable {{ processors: &{processors:?}, keys: &{keys:?}, instructions: &{instructions:?}, \
         names: {:?}, timings: &{timings:?} }}",
        names.0.join(" ")
    ))
}

fn read_row<'a>(cells: &[&'a str]) -> Option<(u16, &'a str, Vec<&'a str>)> {
    let [operation, element, width, instruction, timings @ ..] = cells else {
        return None;
    };
    let key = operation::key(
        operation.parse().ok()?,
        element.parse().ok()?,
        width.parse().ok()?,
    );
    let timings = timings.iter().flat_map(|cell| cell.split(' '));
    Some((key, instruction, timings.collect()))
}
