//! `render`, `cycle --map`, and `watch` where there is no terminal.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Cursor;

use dumbo::{Generator, Grid, Rule};
use dumbo_kit::region::Region;
use tempfile::TempDir;

use crate::support::{EXAMPLE, RING, Ran, dumbo, dumbo_in};

type Color = [u8; 3];

const FLASH: Color = [0xff, 0xd7, 0x5f];
const FRONT: Color = [0xff, 0xff, 0xff];

/// A folder with a grid in `grid.txt`.
struct Studio {
    folder: TempDir,
    grid: Grid,
}

impl Studio {
    fn new(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("grid.txt"), text).unwrap();
        Self { folder, grid: text.parse().unwrap() }
    }

    fn random(width: usize, height: usize) -> Self {
        Self::new(&Generator::new(width, height, 1).unwrap().grid(0).to_string())
    }

    fn run(&self, command: &str, flags: &str) -> Ran {
        dumbo_in(self.folder.path(), &format!("{command} grid.txt {flags}"))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    fn render(&self, name: &str, flags: &str) -> Vec<u8> {
        self.run("render", &format!("-o {name} {flags}")).ok();
        self.read(name)
    }

    fn svg(&self, flags: &str) -> String {
        String::from_utf8(self.render("out.svg", flags)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(self.folder.path()).unwrap().count()
    }

    /// The color that each cell should have after some steps.
    fn expected(&self, step: u64) -> Vec<Color> {
        let grid = self.grid.search().grid_after(step).unwrap();
        let colors = level_colors();
        let color =
            |&level| if level == 0 && step > 0 { FLASH } else { colors[usize::from(level)] };
        grid.levels().iter().map(color).collect()
    }
}

/// The colors of the levels 0 to 9, which all differ.
fn level_colors() -> &'static [Color] {
    static COLORS: std::sync::LazyLock<Vec<Color>> = std::sync::LazyLock::new(|| {
        let colors = png(&Studio::new("01234\n56789").render("out.png", "--scale 1")).pixels;
        assert!(colors.is_sorted_by(|dim, bright| dim[1] < bright[1]));
        colors
    });
    &COLORS
}

struct Image {
    width: usize,
    pixels: Vec<Color>,
    /// In hundredths of a second.
    delay: u16,
}

impl Image {
    fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    /// The color in the middle of each cell.
    fn cells(&self, scale: usize) -> Vec<Color> {
        let lines = self.pixels.chunks(self.width).skip(scale / 2).step_by(scale);
        lines.flat_map(|line| line.iter().copied().skip(scale / 2).step_by(scale)).collect()
    }
}

fn png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    reader.finish().unwrap();
    Image { width, pixels: bytes.as_chunks().0.to_vec(), delay: 0 }
}

fn gif(bytes: &[u8]) -> Vec<Image> {
    let decoder = gif::Decoder::new(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let palette: Vec<Color> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let image = |frame: gif::Frame<'_>| Image {
        width: frame.width.into(),
        pixels: frame.buffer.iter().map(|&index| palette[usize::from(index)]).collect(),
        delay: frame.delay,
    };
    decoder.into_iter().map(Result::unwrap).map(image).collect()
}

#[test]
fn a_png_shows_any_step() {
    let studio = Studio::random(30, 20);
    for (step, scale) in [(0, 1), (7, 3), (10u64.pow(18), 12), (u64::MAX, 2)] {
        let image = png(&studio.render("out.PNG", &format!("--steps {step} --scale {scale}")));
        assert_eq!(image.size(), (30 * scale, 20 * scale));
        assert_eq!(image.cells(scale), studio.expected(step), "step {step}");
    }
}

#[test]
fn the_default_scale_suits_the_grid() {
    for (grid, pixels) in [
        ((1, 1), (48, 48)),
        ((10, 10), (480, 480)),
        ((100, 100), (800, 800)),
        ((200, 2), (1600, 16)),
        ((1, 3000), (1, 3000)),
    ] {
        assert_eq!(png(&Studio::random(grid.0, grid.1).render("out.png", "")).size(), pixels);
    }
}

#[test]
fn a_gif_runs_slowly_until_shortly_after_the_grid_synchronizes() {
    let studio = Studio::new(EXAMPLE);
    let frames = gif(&studio.render("out.gif", "--scale 2"));
    assert_eq!(frames.len(), 1 + 195 + 20);
    for (step, frame) in (0..).zip(&frames) {
        assert_eq!(frame.cells(2), studio.expected(step), "step {step}");
        assert_eq!(frame.delay, 20);
    }
    assert_eq!(frames[195].pixels, [FLASH; 400]);
}

#[test]
fn a_gif_runs_until_shortly_after_the_cycle_starts_or_to_its_cap() {
    let studio = Studio::random(30, 20);
    let cycle = studio.grid.cycle().unwrap();
    assert_eq!(cycle.synchronizes_at(), None);
    let frames = gif(&studio.render("out.gif", "--region 0,0,1x1 --scale 1"));
    assert_eq!(frames.len() as u64, 1 + cycle.transient() + 20);

    let ran = studio.run("render", "-o out.gif --region 0,0,1x1 --scale 1 --max-steps 5");
    assert!(ran.stderr.contains("undecided") && ran.stderr.contains("default cap"), "{ran:?}");
    assert_eq!((ran.status, gif(&studio.read("out.gif")).len()), (0, 1000));
}

#[test]
fn a_gif_shows_a_region_from_one_far_step_to_another() {
    let studio = Studio::random(30, 20);
    let first = u64::MAX - 2;
    let flags = format!("--from {first} --region 3,5,4x2 --scale 16 --fps 25");
    let frames = gif(&studio.render("out.gif", &flags));
    assert_eq!(frames.len(), 3);
    for (step, frame) in (first..=u64::MAX).zip(frames) {
        let all = studio.expected(step);
        assert_eq!(frame.cells(16), [&all[95..99], &all[125..129]].concat());
        assert_eq!((frame.size(), frame.delay), ((64, 32), 4));
    }
}

#[test]
fn each_wave_gets_a_frame() {
    let studio = Studio::new(RING);
    let frames = gif(&studio.render("out.gif", "--steps 2 --waves --region 2,1,4x1 --scale 1"));
    let level = level_colors();
    let expected = [
        [level[9], level[1], level[9], level[1]],
        [FRONT, level[2], FRONT, level[2]],
        [FLASH, FRONT, FLASH, level[5]],
        [FLASH, FLASH, FLASH, level[5]],
        [level[1], level[1], level[1], level[6]],
    ];
    assert_eq!(frames.into_iter().map(|frame| frame.pixels).collect::<Vec<_>>(), expected);
}

#[test]
fn pictures_follow_the_rule() {
    let studio = Studio::new("0123\n3210\n1302");
    let mut steps = studio
        .grid
        .clone()
        .with_rule(Rule::CLASSIC.with_threshold(3).with_wrap(true))
        .unwrap()
        .steps();
    let frames =
        gif(&studio.render("out.gif", "--from 1 --steps 3 --scale 1 --threshold 3 --wrap"));
    let colors = [FLASH, level_colors()[3], level_colors()[6], level_colors()[9]];
    assert_eq!(frames.len(), 3);
    for frame in frames {
        steps.next();
        let grid = steps.grid();
        assert!(grid.levels().iter().map(|&level| colors[usize::from(level)]).eq(frame.pixels));
    }
}

/// The heights of a plot's bars from left to right, as shares of the highest.
fn bars(svg: &str) -> Vec<f64> {
    let bar = |text: &str| {
        let numbers = text.split([' ', 'V', 'H']).map(str::parse::<f64>);
        let [left, bottom, top] = numbers.take(3).flatten().collect::<Vec<_>>()[..] else {
            panic!()
        };
        (left, bottom - top)
    };
    let paths = svg.lines().filter(|line| line.starts_with("<path fill"));
    let mut bars: Vec<_> = paths.flat_map(|path| path.split('M').skip(1)).map(bar).collect();
    bars.sort_by(|a, b| a.0.total_cmp(&b.0));
    let highest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
    bars.iter().map(|bar| bar.1 / highest).collect()
}

#[test]
fn a_plot_has_the_flashes_of_each_step_and_marks_the_synchronization() {
    let studio = Studio::new(EXAMPLE);
    let svg = studio.svg("");
    let plotted: Vec<u64> = bars(&svg).iter().map(|share| (100.0 * share).round() as u64).collect();
    assert!(studio.grid.steps().take(215).filter(|&flashes| flashes > 0).eq(plotted));
    for label in [">Step<", ">Flashes<", ">200<", ">Synchronizes at step 195<"] {
        assert!(svg.contains(label), "{label}");
    }
    assert!(!studio.svg("--steps 194").contains(">Synchronizes"));
    assert!(studio.svg("--steps 195").contains(">Synchronizes"));
    assert!(bars(&studio.svg("--steps 0")).is_empty());
    assert_eq!(bars(&studio.svg("--from 18446744073709551615")), [1.0]);
}

#[test]
fn a_plot_marks_a_cycle_only_if_it_is_proved() {
    let studio = Studio::random(30, 20);
    let mark = format!(">The cycle starts at step {}<", studio.grid.cycle().unwrap().transient());
    assert!(studio.svg("").contains(&mark));
    assert!(studio.svg("--steps 500").contains(&mark));
    let unproved = studio.svg("--max-steps 5");
    assert!(!unproved.contains("cycle") && !unproved.contains("Never"));
    assert!(unproved.contains("10 to a bar") && unproved.contains(">10000<"));
}

#[test]
fn a_map_has_each_cell_in_the_color_that_its_legend_gives() {
    let studio = Studio::random(100, 100);
    let table = studio.run("cycle", "--map map.png").ok();
    let json = studio.run("cycle", "--map map.png --json").json();
    let mut legend = BTreeMap::new();
    for line in table.lines().skip_while(|line| !line.ends_with("Color")).skip(1) {
        let [period, _, _, color] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert_eq!(json["map_colors"][period], color);
        let [_, color @ ..] = u32::from_str_radix(&color[1..], 16).unwrap().to_be_bytes();
        assert_eq!(legend.insert(color, period.parse::<u64>().unwrap()), None);
    }
    assert!(legend.len() > 3);
    let periods = png(&studio.read("map.png")).cells(8).into_iter().map(|color| legend[&color]);
    assert!(periods.eq(studio.grid.cycle().unwrap().cell_periods()));
}

#[test]
fn a_period_has_one_color_in_every_map() {
    let colors = |studio: Studio| studio.run("cycle", "--map map.png --json").json();
    let [one, other] = [Studio::random(100, 100), Studio::random(70, 50)].map(colors);
    let [one, other] = [&one, &other].map(|json| json["map_colors"].as_object().unwrap());
    let shared = Vec::from_iter(one.keys().filter(|period| other.contains_key(*period)));
    assert!(shared.len() > 3 && one != other);
    assert!(shared.into_iter().all(|period| one[period] == other[period]));
}

#[test]
fn a_map_shows_a_region_at_any_scale_over_a_legend_of_its_colors() {
    let studio = Studio::random(100, 100);
    let map = |flags: &str| {
        studio.run("cycle", &format!("--map map.png {flags}")).ok();
        png(&studio.read("map.png"))
    };
    let whole = map("--scale 1").pixels;
    let part = map("--region 20,10,80x30 --scale 5");
    let expected = whole.chunks(100).skip(20).take(30).flat_map(|row| &row[10..90]);
    assert!(part.size() == (400, 150) && expected.eq(&part.cells(5)));
    let both = map("--region 20,10,80x30 --scale 5 --legend").pixels;
    let (above, legend) = both.split_at(part.pixels.len());
    let colors = BTreeSet::from_iter(above);
    assert!(above == part.pixels && colors.len() > 2 && colors.is_subset(&legend.iter().collect()));
}

#[test]
fn every_sixth_step_freezes_the_sea() {
    let studio = Studio::random(60, 40);
    let frames = gif(&studio.render("out.gif", "--from 600 --steps 640 --every 6 --scale 1"));
    assert_eq!(frames.len(), 7);
    assert!((600..).step_by(6).zip(&frames).all(|(at, frame)| frame.pixels == studio.expected(at)));
    let moves = |cell: usize| frames.iter().any(|at| at.pixels[cell] != frames[0].pixels[cell]);
    let periods = Vec::from_iter(studio.grid.cycle().unwrap().cell_periods());
    assert!((0..2400).any(moves) && (0..2400).all(|cell| periods[cell] != 6 || !moves(cell)));
}

#[test]
fn digits_tell_the_levels_and_the_step_apart() {
    let studio = Studio::new("01234\n56789");
    let plain = studio.render("a.png", "");
    let image = studio.render("b.png", "--digits");
    let plain = png(&plain);
    let image = png(&image);
    assert!(image.width == plain.width && image.pixels.len() > plain.pixels.len());
    let ink = |cell: usize| {
        let pixels =
            (0..48 * 48).map(|at| (cell / 5 * 48 + at / 48) * 240 + cell % 5 * 48 + at % 48);
        Vec::from_iter(pixels.map(|at| image.pixels[at] != plain.pixels[at]))
    };
    let glyphs = BTreeSet::from_iter((0..10).map(ink));
    assert!(glyphs.len() == 10 && glyphs.iter().all(|glyph| glyph.contains(&true)));

    // Both steps show one grid, so only the caption can differ.
    let frames =
        gif(&Studio::new(RING).render("out.gif", "--digits --from 10 --steps 20 --every 10"));
    let cells = frames[0].width.pow(2);
    assert!(frames[0].pixels[..cells] == frames[1].pixels[..cells]);
    assert!(frames[0].pixels[cells..] != frames[1].pixels[cells..]);
}

#[test]
fn a_light_plot_has_the_same_bars_and_the_note_gives_its_size() {
    let studio = Studio::new(EXAMPLE);
    let dark = studio.svg("");
    let note = studio.run("render", "-o light.svg --theme light").stderr;
    let light = String::from_utf8(studio.read("light.svg")).unwrap();
    assert!(bars(&light) == bars(&dark) && light.contains("#ffffff") && light != dark);
    assert!(note.ends_with(&format!(", {:.1} kB\n", light.len() as f64 / 1e3)), "{note}");
}

#[test]
fn a_sheet_has_room_for_the_kinds_that_are_asked_for() {
    let studio = Studio::random(100, 100);
    let sheet = |kinds: usize| {
        let note = studio.run("islands", &format!("-o sheet.png --kinds {kinds}")).stderr;
        assert!(note.contains(&format!("the commonest {kinds} of")), "{note}");
        png(&studio.read("sheet.png"))
    };
    let few = sheet(6);
    let many = sheet(18);
    assert!(few.pixels.contains(&FLASH) && many.size().1 > 2 * few.size().1);
    assert!(studio.run("islands", "-o sheet.png").stderr.contains("one kind from each of"));
}

#[test]
fn an_extracted_island_plays_one_period_with_a_line_around_it() {
    const SCALE: usize = 28;
    let large = Studio::random(300, 300);
    let flags = "--kind p24-9-e370eb9298 --extract -o island.gif";
    let small = Studio::new(&large.run("islands", flags).ok());
    let frames = gif(&large.read("island.gif"));
    assert_eq!((frames.len(), frames[0].width), (24, small.grid.width() * SCALE));
    let listed = small.run("islands", "--kind p24-9-e370eb9298 --json").json();
    let region: Region = listed["all"][0]["region"].as_str().unwrap().parse().unwrap();
    let square = |at: usize, inset: usize| at * SCALE + inset..(at + 3) * SCALE - inset;
    let within = |(y, x), inset| {
        square(region.row, inset).contains(&y) && square(region.column, inset).contains(&x)
    };
    for (step, frame) in (1..).zip(&frames) {
        let at = |y: usize, x: usize| frame.pixels[y * frame.width + x];
        for (cell, color) in small.expected(step).into_iter().enumerate() {
            let top = cell / small.grid.width() * SCALE;
            let left = cell % small.grid.width() * SCALE;
            // Beside the digit, and inside the line.
            assert_eq!(at(top + SCALE / 2, left + 4), color);
            let mut line = (left..left + SCALE).map(|x| (top, x));
            let is_on_line = |pixel| within(pixel, 0) && !within(pixel, 2);
            assert!(line.all(|(y, x)| (at(y, x) == FRONT) == is_on_line((y, x))));
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let studio = Studio::random(300, 300);
    for (flags, message) in [
        ("-o out.jpg", "end it in .gif, .png or .svg"),
        ("-o -", "end it in .gif, .png or .svg"),
        ("-o nowhere/out.gif", "there is no folder nowhere"),
        ("-o out.gif --region 0,0,300x1 --scale 256", "76800x256 pixels, and a GIF has at most"),
        ("-o out.png --scale 256", "76800x76800 pixels"),
        ("-o out.png --scale 0", "from 1 to 256"),
        ("-o out.png --region 1,0,300x300", "outside the 300x300 grid"),
        ("-o out.png --from 1", "--from applies only to .gif and .svg"),
        ("-o out.png --waves", "--waves applies only to .gif"),
        ("-o out.svg --fps 5", "--fps applies only to .gif"),
        ("-o out.svg --scale 5", "--scale applies only"),
        ("-o out.svg --region 0,0,1x1", "--region applies only"),
        ("-o out.png --every 6", "--every applies only to .gif"),
        ("-o out.png --theme light", "--theme applies only to .svg"),
        ("-o out.png --digits", "--scale"),
        ("-o out.gif --fps 0", "from 1 to 50"),
        ("-o out.gif --from -1", "not negative"),
        ("-o out.gif --from 5 --steps 4", "--from 5 is after --steps 4"),
        ("-o out.gif --steps 1e18", "at most 100000 steps"),
        ("-o out.svg --steps 1e18", "at most 10000000 steps"),
    ] {
        let refusal = studio.run("render", flags).refused();
        assert!(refusal.contains(message), "{flags}: {refusal}");
    }
    assert!(studio.run("cycle", "--map out.gif").refused().contains("must end in .png"));
    assert!(studio.run("cycle", "--map nowhere/out.png").refused().contains("no folder"));
    assert_eq!(studio.files(), 1);
}

#[test]
fn an_undecided_step_leaves_the_old_file() {
    let studio = Studio::random(30, 20);
    for (command, flags, name) in [
        ("render", "--steps 1e18 -o", "old.png"),
        ("render", "--from 1e18 -o", "old.gif"),
        ("render", "--from 1e18 -o", "old.svg"),
        ("cycle", "--map", "old.png"),
    ] {
        fs::write(studio.folder.path().join(name), "old").unwrap();
        assert_eq!(studio.run(command, &format!("--max-steps 5 {flags} {name}")).status, 3);
        assert_eq!(studio.read(name), b"old");
    }
    assert_eq!(studio.files(), 4);
}

#[cfg(unix)]
#[test]
fn an_interrupted_render_leaves_the_old_file() {
    use std::process::{Command, Stdio};

    let studio = Studio::random(100, 100);
    fs::write(studio.folder.path().join("old.gif"), "old").unwrap();
    let mut render = Command::new(crate::support::BINARY)
        .args(["render", "grid.txt", "-o", "old.gif", "--steps", "1e5"])
        .current_dir(studio.folder.path())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let is_being_written = |file: fs::DirEntry| {
        file.file_name().to_string_lossy().starts_with(".dumbo-")
            && file.metadata().is_ok_and(|file| file.len() > 0)
    };
    while !fs::read_dir(studio.folder.path()).unwrap().flatten().any(is_being_written) {
        assert_eq!(render.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", render.id())]).status().unwrap();
    assert_eq!(render.wait().unwrap().code(), Some(130));
    assert_eq!((studio.read("old.gif"), studio.files()), (b"old".to_vec(), 2));
}

#[test]
fn watch_without_a_terminal_names_the_other_commands() {
    let refusal = dumbo("watch", EXAMPLE).refused();
    assert!(refusal.contains("dumbo trace") && refusal.contains("dumbo render"), "{refusal}");
}
