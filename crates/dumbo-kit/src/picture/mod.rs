//! Pictures of a grid: what they share, and one file for each format and each kind of picture.

mod canvas;
mod error;
mod font;
mod format;
mod frame;
mod gif;
mod island;
mod legend;
pub mod map;
pub mod palette;
mod panel;
mod pixel;
mod png;
mod portrait;
mod render;
mod request;
pub mod scene;
pub mod sheet;
mod svg;
mod theme;

pub use error::Error;
pub use format::{Format, Setting};
pub use island::island;
pub use portrait::portrait;
pub use render::{Contents, Picture};
pub use request::{FPS, Request, SCALES};
pub use theme::Theme;
