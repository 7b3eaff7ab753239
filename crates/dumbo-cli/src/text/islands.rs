//! A catalog of islands as text.

use std::io::{self, Write};

use dumbo_kit::islands::{Catalog, Kind};
use dumbo_kit::words::counted;

/// The summary comes first, since the lists can be thousands of lines long.
pub fn write(catalog: &Catalog, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let Catalog { transient, sea, islands, kinds, .. } = catalog;
    let Some(longest) = catalog.longest() else {
        return writeln!(out, "No islands: all is a sea of period {sea}, from step {transient}");
    };
    let found = counted(islands.len(), "island", "islands");
    let sorts = counted(kinds.len(), "kind", "kinds");
    writeln!(out, "{found} of {sorts} in a sea of period {sea}, from step {transient}")?;
    if kinds.len() > 1 {
        let Kind { name, period, region, .. } = longest;
        writeln!(out, "Longest period: {period}, of {name} at {region}")?;
    }
    let name = kinds.iter().map(|kind| kind.name.len()).max().unwrap_or(0);
    let period = longest.period.to_string().len().max("Period".len());
    let columns =
        |kind: &Kind| format!("{:name$}  {:>period$}  {:>6}", kind.name, kind.period, kind.cells);
    let heading = |first: &str| format!("\n{first:name$}  {:>period$}   Cells", "Period");
    writeln!(out, "{}   Count  Region", heading("Kind"))?;
    for kind in kinds {
        writeln!(out, "{}  {:>6}  {}", columns(kind), kind.count, kind.region)?;
    }
    if all {
        writeln!(out, "{}  Region", heading("Island"))?;
        for island in islands {
            writeln!(out, "{}  {}", columns(&kinds[island.kind]), island.region)?;
        }
    }
    Ok(())
}
