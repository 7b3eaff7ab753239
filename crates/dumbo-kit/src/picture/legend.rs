//! The legend under a period map: a patch of each color, with its period and its share of the cells.

use std::collections::BTreeMap;

use super::font::Text;
use super::panel::Panel;
use super::pixel::{TONES, pixel};
use crate::region::Size;

/// The legend is as wide as the map, within these bounds.
const LEAST_WIDTH: usize = 320;
const MOST_WIDTH: usize = 4096;

/// The table has the colors of the periods in their order, then one for text and a faint one.
pub fn draw(cells: &BTreeMap<u64, usize>, map_width: usize) -> Panel {
    let width = map_width.clamp(LEAST_WIDTH, MOST_WIDTH);
    let unit = (width / 70).max(11);
    let total = cells.values().sum::<usize>();
    let bright = cells.len() as u32;
    let faint = cells.len() as u32 + 1;
    let labels = cells.iter().map(|(period, &cells)| {
        let share = match 100.0 * cells as f64 / total as f64 {
            ..0.01 => "<0.01%".into(),
            share @ ..9.995 => format!("{share:.2}%"),
            share => format!("{share:.1}%"),
        };
        [period.to_string(), share].map(|label| Text::new(&label, unit))
    });
    let labels: Vec<_> = labels.collect();
    let widest = |part: usize| labels.iter().map(|label| label[part].width).max().unwrap_or(0);
    let side = unit + unit / 3 * 2;
    let pitch = 2 * unit + unit / 3;
    let shares_at = side + widest(0) + 2 * unit;
    let entry = shares_at + widest(1) + 2 * unit;
    let columns = (width / entry).max(1);
    let height = (labels.len().div_ceil(columns) + 1) * pitch + unit;
    let mut panel = Panel::new(Size { width, height });
    panel.write(
        [unit, unit + unit / 4],
        &Text::new("cell period, and share of the cells", unit),
        faint,
    );
    for (at, [period, share]) in labels.iter().enumerate() {
        let (x, y) = (unit + at % columns * entry, unit + unit / 4 + (at / columns + 1) * pitch);
        // A rim sets the dark colors off from the background.
        let top = y - unit / 3;
        let rim = pixel(faint, 1);
        (0..side).for_each(|line| panel.put([x, top + line], &vec![rim; side]));
        let patch = vec![pixel(at as u32, TONES); side - 2];
        (1..side - 1).for_each(|line| panel.put([x + 1, top + line], &patch));
        panel.write([x + side + unit / 3 * 2, y], period, bright);
        panel.write([x + shares_at, y], share, faint);
    }
    panel
}
