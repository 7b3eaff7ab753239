//! How flashes pass between bands.
//!
//! Each band has a copy of the rows beyond its edges, so bands share nothing while they burn. A copy
//! that lags only holds flashes back: a cascade's parts may run in any order.

use fearless_simd::Simd;

use super::band::Band;
use super::layout::Layout;
use crate::engine::bits::{differ, ones};
use crate::engine::plane::AnyPlane;

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Top,
    Bottom,
}

/// Brings a band the new flashes of those beside it. If the bands are `all`, their ends touch.
#[inline(always)]
pub(super) fn receive<S: Simd, P: AnyPlane>(
    simd: S,
    layout: &Layout<P>,
    bands: &mut [Band<P>],
    at: usize,
    all: bool,
) {
    let last = bands.len() - 1;
    if all || at > 0 {
        pass(simd, layout, bands, at.checked_sub(1).unwrap_or(last), Edge::Bottom);
    }
    if all || at < last {
        pass(simd, layout, bands, if at == last { 0 } else { at + 1 }, Edge::Top);
    }
}

/// Passes the new flashes at one edge of a band to the band beyond it. From the first and last rows
/// of the pieces they go around to the other end, which may be the same band, and move by a piece.
#[inline(always)]
fn pass<S: Simd, P: AnyPlane>(
    simd: S,
    layout: &Layout<P>,
    bands: &mut [Band<P>],
    from: usize,
    edge: Edge,
) {
    let columns = std::mem::take(&mut bands[from].unsent[edge as usize]);
    if columns == 0 {
        return;
    }
    let last = bands.len() - 1;
    let stride = bands[from].width + 2;
    let (to, around) = match edge {
        Edge::Top => (from.checked_sub(1).unwrap_or(last), from == 0),
        Edge::Bottom => (if from == last { 0 } else { from + 1 }, from == last),
    };
    // The upper of the two rows at the edge, and the border row that they fill.
    let (upper, border) = match edge {
        Edge::Top => (1, bands[to].height + 1),
        Edge::Bottom => (bands[from].height - 1, 0),
    };
    let (source, target): (&[P], &mut [P]) = match bands.get_disjoint_mut([from, to]) {
        Ok([from, to]) => (&from.flashed[upper * stride..], to.row(border)),
        Err(_) if edge == Edge::Top => {
            let (rows, border) = bands[to].flashed.split_at_mut(border * stride);
            (&rows[stride..], border)
        }
        Err(_) => {
            let (border, rows) = bands[to].flashed.split_at_mut(upper * stride);
            (rows, border)
        }
    };
    let mut changed = 0;
    for x in ones(columns) {
        let (upper, lower) = (&source[x + 1], &source[stride + x + 1]);
        let flashed = match (edge, around) {
            (Edge::Top, false) => upper.load(simd),
            (Edge::Bottom, false) => lower.load(simd),
            (Edge::Top, true) => layout.down.after(simd, upper, lower),
            (Edge::Bottom, true) => layout.down.before(simd, upper, lower),
        };
        changed |= u64::from(differ(flashed, target[x + 1].load(simd))) << x;
        target[x + 1] = P::of(flashed);
    }
    if changed != 0 {
        bands[to].border_changed(simd, &layout.across, border, changed);
    }
}
