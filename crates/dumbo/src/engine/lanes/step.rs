//! The order in which bands burn, on one thread or on many.
//!
//! A band that has just ended a step is in the cache, so it gets a *head start* on the cascade of
//! the next. That changes no level, and leaves only what crosses far between bands. So a large grid
//! passes through the cache once a step.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::BAND_VECTORS;
use super::band::Band;
use super::border::receive;
use super::layout::Layout;
use crate::engine::plane::AnyPlane;
use crate::engine::specialize::specialized;

/// With fewer cells, waking other threads costs more than it saves.
const PARALLEL_CELLS: usize = if cfg!(test) { 51_200 } else { 2_048_000 };

/// Nor does sharing a sweep pay with no more rows due than this.
const PARALLEL_ROWS: u32 = if cfg!(test) { 8 } else { 24 };

/// The most sweeps of a head start.
const HEAD_START: usize = 32;

/// The bands that get their head start together. A cascade that is held up at the edge of a group has
/// to be finished by lone visits. But 512-bit sweeps wait for any cache beyond the core's own, of 1 MB or so.
fn group<P: AnyPlane>() -> usize {
    if cfg!(test) || P::BITS == 512 { 2 } else { 8 }
}

/// Takes a step and returns its flashes. Gives up, with no level changed, once the bands have done
/// more work than `limit`.
pub(super) fn step<P: AnyPlane>(
    layout: &Layout<P>,
    bands: &mut [Band<P>],
    limit: u64,
) -> Option<u64> {
    let threads = if layout.bits() < PARALLEL_CELLS { 1 } else { rayon::current_num_threads() };
    let strip = bands.len().div_ceil(threads);
    if strip == bands.len() {
        return settle(layout, bands, strip, limit).then(|| finish(layout, bands));
    }
    // Entering the pool once spares each pass a hand-over between threads.
    rayon::scope(|_| {
        settle(layout, bands, strip, limit)
            .then(|| bands.par_chunks_mut(strip).map(|strip| finish(layout, strip)).sum())
    })
}

fn work<P>(bands: &[Band<P>]) -> u64 {
    bands.iter().map(|band| band.work).sum()
}

/// Runs the cascade to its end in all bands, unless that takes more work than `limit`. Each thread
/// takes a `strip` of them.
fn settle<P: AnyPlane>(
    layout: &Layout<P>,
    bands: &mut [Band<P>],
    strip: usize,
    limit: u64,
) -> bool {
    for turn in 0.. {
        if strip < bands.len() && bands.iter().map(Band::rows_due).sum::<u32>() > PARALLEL_ROWS {
            dispatch!(layout.level, simd => for at in 0..bands.len() {
                receive(simd, layout, bands, at, true);
            });
            bands.par_chunks_mut(strip).for_each(|strip| _ = sweep(layout, strip, turn, false));
        } else if !sweep(layout, bands, turn, true) {
            break;
        }
        if work(bands) > limit {
            return false;
        }
    }
    true
}

/// Ends the step in a strip of bands, group by group, and gives each group its head start.
fn finish<P: AnyPlane>(layout: &Layout<P>, bands: &mut [Band<P>]) -> u64 {
    let group = group::<P>();
    // So small a grid stays in the cache anyway, and gets no head start.
    let is_cached = layout.vectors() <= 2 * group * BAND_VECTORS;
    let mut flashes = 0;
    for first in (0..bands.len()).step_by(group) {
        let end = bands.len().min(first + group);
        for band in &mut bands[first..end] {
            flashes += specialized!(layout.level, layout.shape.rule, simd, DIAGONAL => band.finish::<_, DIAGONAL>(simd, layout));
        }
        if !is_cached {
            // The later bands are still in the old step, so nothing may pass to them or from them.
            let recent = &mut bands[first.saturating_sub(1)..end];
            _ = (0..HEAD_START).all(|turn| sweep(layout, recent, turn, false));
        }
    }
    flashes
}

/// Sweeps some bands in the direction of a turn. If they are `all`, their ends touch. Returns false
/// if nothing was due, and then nothing is left unsent between them either.
fn sweep<P: AnyPlane>(layout: &Layout<P>, bands: &mut [Band<P>], turn: usize, all: bool) -> bool {
    // Down and right, up and left, down and left, up and right.
    let upward = turn % 2 == 1;
    let leftward = matches!(turn % 4, 1 | 2);
    specialized!(layout.level, layout.shape.rule, simd, DIAGONAL => {
        let last = bands.len() - 1;
        let mut any = false;
        for at in 0..=last {
            let at = if upward { last - at } else { at };
            receive(simd, layout, bands, at, all);
            any |= bands[at].rows_due() > 0;
            bands[at].sweep::<_, DIAGONAL>(simd, &layout.across, upward, leftward);
        }
        any
    })
}
