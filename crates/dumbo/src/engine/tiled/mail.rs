//! How tiles tell one another of the flashes on their borders.

use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Flashes along the four sides of a tile: its own outermost cells when sent, the cells just
/// outside it when received.
///
/// In `left` and `right`, row `r` is bit `r + 1`. In a mailbox, the corner cell above is bit 0,
/// and the one below is bit 63.
#[derive(Clone, Copy, Default)]
pub(super) struct Border {
    pub top: [u64; 4],
    pub bottom: [u64; 4],
    pub left: u64,
    pub right: u64,
}

/// Flashes that a tile has yet to take in. Each outside cell has its own bit and flashes once a
/// step, so nothing is lost by merging.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Mailbox {
    full: AtomicBool,
    top: [AtomicU64; 4],
    bottom: [AtomicU64; 4],
    left: AtomicU64,
    right: AtomicU64,
}

/// Mailboxes are empty between steps, which is when engines are cloned.
impl Clone for Mailbox {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Mailbox {
    pub fn has_mail(&self) -> bool {
        self.full.load(Relaxed)
    }

    /// Takes what has come. Mail that arrives meanwhile is taken too, or sets the flag again.
    #[inline]
    pub fn take(&self) -> Option<Border> {
        let take =
            |word: &AtomicU64| if word.load(Relaxed) == 0 { 0 } else { word.swap(0, Relaxed) };
        (self.has_mail() && self.full.swap(false, AcqRel)).then(|| Border {
            top: self.top.each_ref().map(take),
            bottom: self.bottom.each_ref().map(take),
            left: take(&self.left),
            right: take(&self.right),
        })
    }

    fn put(&self, slots: &[AtomicU64], words: &[u64]) -> bool {
        let mut any = false;
        for (slot, &word) in slots.iter().zip(words).filter(|(_, word)| **word != 0) {
            slot.fetch_or(word, Relaxed);
            any = true;
        }
        if any {
            // A swap, not a store: the taker must see the words of every earlier sender too.
            self.full.swap(true, AcqRel);
        }
        any
    }
}

impl Border {
    /// Posts a tile's new flashes to the tiles `around` it, which are in reading order. Returns a
    /// bit for each of those that got mail.
    #[inline]
    pub fn post(&self, height: usize, around: &[Option<u32>; 8], mail: &[Mailbox]) -> u8 {
        use std::slice::from_ref;
        let top = |side: u64| (side >> 1 & 1) << 63;
        let bottom = |side: u64| side >> height & 1;
        let mut posted = 0;
        for (direction, neighbor) in around.iter().enumerate() {
            let Some(to) = neighbor.map(|index| &mail[index as usize]) else { continue };
            let any = match direction {
                0 => to.put(from_ref(&to.right), &[top(self.left)]),
                1 => to.put(&to.bottom, &self.top),
                2 => to.put(from_ref(&to.left), &[top(self.right)]),
                3 => to.put(from_ref(&to.right), &[self.left]),
                4 => to.put(from_ref(&to.left), &[self.right]),
                5 => to.put(from_ref(&to.right), &[bottom(self.left)]),
                6 => to.put(&to.top, &self.bottom),
                _ => to.put(from_ref(&to.left), &[bottom(self.right)]),
            };
            posted |= u8::from(any) << direction;
        }
        posted
    }
}
