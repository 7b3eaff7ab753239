//! Lettering for the formats that have pixels: strokes of a round pen, and so of any size.

/// Each letter's strokes. A point is two digits of base 36, across and down: digits stand from 0 to
/// 14 (`e`), and small letters start at 4. A line bends toward a point with `~` and does not touch it.
const LETTERS: [(char, &str); 40] = [
    ('0', "40 ~80 87 ~8e 4e ~0e 07 ~00 40"),
    ('1', "13 50 5e"),
    ('2', "03 ~00 40 ~80 84 ~86 59 0e 8e"),
    ('3', "02 ~10 40 ~80 83 ~87 37 ~87 8a ~8e 4e ~1e 0c"),
    ('4', "6e 60 0a 8a"),
    ('5', "70 10 07 ~25 45 ~85 8a ~8e 4e ~1e 0c"),
    ('6', "71 ~60 40 ~00 08 ~0e 4e ~8e 8a ~86 46 ~16 09"),
    ('7', "00 80 3e"),
    ('8', "46 ~16 13 ~10 40 ~70 73 ~76 46 ~86 8a ~8e 4e ~0e 0a ~06 46"),
    ('9', "1d ~2e 4e ~8e 86 ~80 40 ~00 04 ~08 48 ~78 85"),
    ('a', "15 ~24 44 ~74 77 7e|78 48 ~08 0b ~0e 3e ~6e 7b"),
    ('b', "00 0e|07 ~14 44 ~84 89 ~8e 4e ~1e 0b"),
    ('c', "75 ~64 44 ~04 09 ~0e 4e ~6e 7d"),
    ('d', "80 8e|87 ~74 44 ~04 09 ~0e 4e ~7e 8b"),
    ('e', "09 89 ~84 44 ~04 09 ~0e 4e ~6e 7d"),
    ('f', "60 50 ~20 23 2e|05 55"),
    ('g', "84 8e ~8i 4i ~2i 1h|87 ~74 44 ~04 09 ~0d 4d ~7d 8a"),
    ('h', "00 0e|07 ~14 44 ~74 78 7e"),
    ('i', "05 0e|01 01"),
    ('k', "00 0e|64 0a|28 7e"),
    ('l', "00 0c ~0e 2e"),
    ('m', "04 0e|07 ~14 34 ~64 67 6e|67 ~74 94 ~c4 c7 ce"),
    ('n', "04 0e|07 ~14 44 ~74 78 7e"),
    ('o', "44 ~84 89 ~8e 4e ~0e 09 ~04 44"),
    ('p', "04 0i|07 ~14 44 ~84 89 ~8e 4e ~1e 0b"),
    ('r', "04 0e|08 ~14 54"),
    ('s', "75 ~54 34 ~04 06 ~08 49 ~7a 7b ~7e 4e ~1e 0d"),
    ('t', "21 2b ~2e 5e|04 54"),
    ('u', "74 7e|7b ~6e 3e ~0e 0a 04"),
    ('v', "04 4e 84"),
    ('w', "04 3e 65 9e c4"),
    ('x', "04 7e|74 0e"),
    ('y', "04 4e|84 3g ~2i 0i"),
    ('-', "09 59"),
    ('.', "0e 0e"),
    (',', "1d 0g"),
    (':', "06 06|0e 0e"),
    ('<', "74 08 7c"),
    ('%', "20 ~40 43 ~46 26 ~06 03 ~00 20|a8 ~c8 cb ~ce ae ~8e 8b ~88 a8|a0 2e"),
    (' ', ""),
];

/// In the units of a letter: the height of a digit, the pen's radius, and the room between letters.
const HEIGHT: f32 = 14.0;
const PEN: f32 = 0.9;
const GAP: f32 = 3.6;

type Point = [f32; 2];

/// A line of text, as straight strokes.
pub struct Text {
    strokes: Vec<[Point; 2]>,
    pen: f32,
    /// In pixels.
    pub width: usize,
}

impl Text {
    /// Its digits are `height` pixels high. A letter that the font lacks is a space.
    pub fn new(text: &str, height: usize) -> Self {
        let unit = height as f32 / HEIGHT;
        let mut left = 0.0;
        let mut strokes = Vec::new();
        for letter in text.chars() {
            let found = LETTERS.iter().find(|(known, _)| *known == letter);
            let paths = found.map_or("", |(_, paths)| paths).split('|');
            // Digits are all as wide, so that a count does not jitter.
            let mut width: f32 = if letter.is_ascii_digit() { 8.0 } else { 0.0 };
            for points in paths.map(straightened) {
                width = points.iter().fold(width, |width, point| width.max(point[0]));
                let placed = |[x, y]: Point| [(left + x) * unit, y * unit];
                strokes.extend(points.windows(2).map(|ends| [placed(ends[0]), placed(ends[1])]));
            }
            left += width + GAP + if letter == ' ' { 2.5 } else { 0.0 };
        }
        Self { strokes, pen: PEN * unit, width: ((left - GAP) * unit + 0.5) as usize }
    }

    /// Tells how much of each pixel near a stroke is ink, from 0 to 1, with the text's top left
    /// corner at `origin`. A pixel may be named several times.
    pub fn draw(&self, origin: [usize; 2], mut ink: impl FnMut(usize, usize, f32)) {
        for stroke in &self.strokes {
            let [from, to] = stroke.map(|[x, y]| [x + origin[0] as f32, y + origin[1] as f32]);
            let near = |axis: usize| {
                let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
                (low - self.pen - 1.0) as usize..=(high + self.pen + 1.0) as usize
            };
            let (run, rise) = (to[0] - from[0], to[1] - from[1]);
            for (x, y) in near(1).flat_map(|y| near(0).map(move |x| (x, y))) {
                let (right, down) = (x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]);
                let along = (right * run + down * rise) / (run * run + rise * rise).max(1e-6);
                let along = along.clamp(0.0, 1.0);
                let off = ((right - along * run).powi(2) + (down - along * rise).powi(2)).sqrt();
                ink(x, y, (self.pen + 0.5 - off).clamp(0.0, 1.0));
            }
        }
    }
}

/// The points of a path, with each bend, a quadratic Bézier curve, cut into short lines.
fn straightened(path: &str) -> Vec<Point> {
    let mut points = Vec::<Point>::new();
    let mut bend = None::<Point>;
    for word in path.split_whitespace() {
        let mut digits = word.chars().filter_map(|digit| digit.to_digit(36));
        let to = [(); 2].map(|()| digits.next().unwrap_or(0) as f32);
        match (bend.take(), points.last().copied()) {
            _ if word.starts_with('~') => bend = Some(to),
            (Some(via), Some(from)) => points.extend((1..=8).map(|eighths| {
                let gone = eighths as f32 / 8.0;
                let left = 1.0 - eighths as f32 / 8.0;
                [0, 1].map(|at| {
                    left * (left * from[at] + 2.0 * gone * via[at]) + gone * gone * to[at]
                })
            })),
            _ => points.push(to),
        }
    }
    points
}
