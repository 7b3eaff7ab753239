//! Small solutions as people write them, most with one mistake. They share no code with the binary.

use std::cell::RefCell;
use std::collections::VecDeque;

pub type Rows = Vec<Vec<i32>>;
type Cell = (usize, usize);

/// Takes a step, and returns its flashes.
pub type Step = fn(&mut Rows) -> usize;

pub const RIGHT: Step = |g| waves(g, 99, |level| level > 9, walls);

pub const WRONG: [(&str, Step); 21] = [
    ("regains-energy", |g| sweeps(g, |_| 0)),
    ("regains-energy", |g| worklist(g, VecDeque::pop_back)),
    ("regains-energy", |g| worklist(g, VecDeque::pop_front)),
    ("regains-energy", reset_then_spread),
    ("subtracts-ten", |g| sweeps(g, |level| level - 10)),
    ("flashes-at-nine", flashes_at_nine),
    ("one-sweep", one_sweep),
    ("charges-itself", charges_itself),
    ("never-reset", |g| {
        add(g, 1);
        flash_once(g, &mut Vec::new(), |level| level + 1)
    }),
    ("capped-at-nine", |g| {
        add(g, 1);
        flash_once(g, &mut Vec::new(), |level| level + i32::from(level < 9));
        reset(g)
    }),
    ("flashed-never-cleared", |g| {
        add(g, 1);
        let mut done = MARKS.take();
        let flashes = flash_once(g, &mut done, |level| level + 1);
        done.iter().for_each(|&(r, c)| g[r][c] = 0);
        MARKS.set(done);
        flashes
    }),
    ("last-row-dropped", |g| {
        g.truncate(9);
        spread(g, |at, by, _| walls(at, by, 10).filter(|to| to.0 < 9))
    }),
    ("no-cascade", |g| waves(g, 1, |level| level > 9, walls)),
    ("misses-overshoot", |g| waves(g, 99, |level| level == 10, walls)),
    ("four-neighbors", |g| spread(g, |at, by, n| walls(at, by, n).filter(|_| by.0 * by.1 == 0))),
    ("missing-neighbor", |g| spread(g, |at, by, n| walls(at, by, n).filter(|_| by != (1, -1)))),
    ("tight-bounds", |g| spread(g, |at, by, n| walls(at, by, n).filter(|to| to.0 * to.1 > 0))),
    ("tight-bounds", |g| spread(g, |at, by, n| walls(at, by, n - 1))),
    ("wraps", |g| spread(g, |(r, c), _, n| Some((((r + n) % n) as _, ((c + n) % n) as _)))),
    ("negative-index-wraps", |g| {
        let index = |i, n| if i < 0 { i + n } else { i };
        waves(g, 99, |level| level > 9, |(r, c), by, n| walls((index(r, n), index(c, n)), by, n))
    }),
    ("rows-run-together", |g| {
        spread(g, |(r, c), _, n| {
            let i = r * n + c;
            (0..n * n).contains(&i).then(|| ((i / n) as _, (i % n) as _))
        })
    }),
];

/// Its grids are right.
pub const COUNTS_WHEN_QUEUED: Step = |g| {
    add(g, 1);
    let mut due = VecDeque::from(find(g, |level| level > 9));
    let mut done = vec![];
    let mut count = 0;
    while let Some(at) = due.pop_front() {
        count += 1;
        if !done.contains(&at) {
            done.push(at);
            charge(g, at, walls);
            due.extend(
                around(g, at, walls).iter().filter(|to| g[to.0][to.1] > 9 && !done.contains(to)),
            );
        }
    }
    reset(g);
    count
};

/// Bugs that have no name, each with its symptom.
pub const UNNAMED: [(&str, Step); 7] = [
    ("neighbors", |g| {
        spread(g, |(r, c), by, n| walls((r, if by == (1, -1) { c + 2 } else { c }), by, n))
    }),
    ("neighbors", |g| spread(g, |at, by, n| walls(at, by, n).filter(|_| by.0 < 1 && by.1 < 1))),
    ("edges-only", |g| spread(g, |at, by, n| walls(at, by, n).filter(|to| to.0 > 0))),
    ("edges-only", |g| spread(g, |(r, c), by, n| walls((r, c.clamp(0, n - 1)), by, n))),
    ("cascade", |g| waves(g, 3, |level| level > 9, walls)),
    ("reset", |g| {
        let flashes = RIGHT(g);
        g.iter_mut().flatten().filter(|level| **level == 0).step_by(3).for_each(|level| *level = 1);
        flashes
    }),
    ("size", |g| {
        g.drain(..g.len() - 9);
        spread(g, |at, by, _| walls(at, by, 10).filter(|to| to.0 < 9))
    }),
];

thread_local! {
    /// The global set of a solution that never clears it.
    static MARKS: RefCell<Vec<Cell>> = RefCell::default();
}

/// Starts a solution.
pub fn parse(text: &str) -> Rows {
    MARKS.take();
    text.lines().map(|line| line.bytes().map(|b| i32::from(b - b'0')).collect()).collect()
}

/// The starting grid, and the grid after each step.
pub fn history(text: &str, step: Step, steps: usize) -> Vec<Rows> {
    let mut g = parse(text);
    let mut all = vec![g.clone()];
    for _ in 0..steps {
        step(&mut g);
        all.push(g.clone());
    }
    all
}

/// Where a flash lands, given the place it aims at, its direction and the side of the square grid.
trait Aim: Fn((i32, i32), (i32, i32), i32) -> Option<Cell> {}
impl<F: Fn((i32, i32), (i32, i32), i32) -> Option<Cell>> Aim for F {}

fn walls((r, c): (i32, i32), _: (i32, i32), n: i32) -> Option<Cell> {
    (r >= 0 && c >= 0 && r < n && c < n).then_some((r as usize, c as usize))
}

fn around(g: &Rows, (r, c): Cell, aim: impl Aim) -> Vec<Cell> {
    let offsets = (-1..=1).flat_map(|a| (-1..=1).map(move |b| (a, b))).filter(|&by| by != (0, 0));
    offsets.filter_map(|by| aim((r as i32 + by.0, c as i32 + by.1), by, g.len() as i32)).collect()
}

fn find(g: &Rows, wanted: impl Fn(i32) -> bool) -> Vec<Cell> {
    let cells = (0..g.len()).flat_map(|r| (0..g[0].len()).map(move |c| (r, c)));
    cells.filter(|&(r, c)| wanted(g[r][c])).collect()
}

fn add(g: &mut Rows, amount: i32) {
    g.iter_mut().flatten().for_each(|level| *level += amount);
}

fn charge(g: &mut Rows, from: Cell, aim: impl Aim) {
    around(g, from, aim).into_iter().for_each(|(r, c)| g[r][c] += 1);
}

fn spread(g: &mut Rows, aim: impl Aim) -> usize {
    waves(g, 99, |level| level > 9, aim)
}

fn waves(g: &mut Rows, most: usize, ready: fn(i32) -> bool, aim: impl Aim) -> usize {
    add(g, 1);
    let mut done = Vec::new();
    for _ in 0..most {
        let wave: Vec<_> = find(g, ready).into_iter().filter(|at| !done.contains(at)).collect();
        if wave.is_empty() {
            break;
        }
        wave.iter().for_each(|&at| charge(g, at, &aim));
        done.extend(wave);
    }
    reset(g)
}

fn reset(g: &mut Rows) -> usize {
    let flashed = find(g, |level| level > 9);
    flashed.iter().for_each(|&(r, c)| g[r][c] = 0);
    flashed.len()
}

fn flashes_at_nine(g: &mut Rows) -> usize {
    add(g, 1);
    let flashes = RIGHT(g);
    g.iter_mut().flatten().for_each(|level| *level = (*level - 1).max(0));
    flashes
}

fn sweeps(g: &mut Rows, after: fn(i32) -> i32) -> usize {
    add(g, 1);
    let mut flashes = 0;
    while !find(g, |level| level > 9).is_empty() {
        for (r, c) in find(g, |_| true) {
            if g[r][c] > 9 {
                g[r][c] = after(g[r][c]);
                flashes += 1;
                charge(g, (r, c), walls);
            }
        }
    }
    flashes
}

fn worklist(g: &mut Rows, pop: fn(&mut VecDeque<Cell>) -> Option<Cell>) -> usize {
    add(g, 1);
    let mut due = VecDeque::from(find(g, |level| level > 9));
    let mut flashes = 0;
    while let Some((r, c)) = pop(&mut due) {
        g[r][c] = 0;
        flashes += 1;
        charge(g, (r, c), walls);
        due.extend(around(g, (r, c), walls).into_iter().filter(|&(r, c)| g[r][c] == 10));
    }
    flashes
}

fn reset_then_spread(g: &mut Rows) -> usize {
    add(g, 1);
    let mut flashes = 0;
    while let wave @ [_, ..] = &find(g, |level| level > 9)[..] {
        wave.iter().for_each(|&(r, c)| g[r][c] = 0);
        wave.iter().for_each(|&at| charge(g, at, walls));
        flashes += wave.len();
    }
    flashes
}

/// Flashes each cell above 9 that is not `done`, and returns how many.
fn flash_once(g: &mut Rows, done: &mut Vec<Cell>, charged: fn(i32) -> i32) -> usize {
    let before = done.len();
    while let Some(at) = find(g, |level| level > 9).into_iter().find(|at| !done.contains(at)) {
        done.push(at);
        around(g, at, walls).into_iter().for_each(|(r, c)| g[r][c] = charged(g[r][c]));
    }
    done.len() - before
}

fn one_sweep(g: &mut Rows) -> usize {
    fn raise(g: &mut Rows, (r, c): Cell, done: &mut Vec<Cell>) {
        g[r][c] += 1;
        if g[r][c] > 9 {
            g[r][c] = 0;
            done.push((r, c));
            for to in around(g, (r, c), walls) {
                if !done.contains(&to) {
                    raise(g, to, done);
                }
            }
        }
    }
    let mut done = Vec::new();
    find(g, |_| true).into_iter().for_each(|at| raise(g, at, &mut done));
    done.len()
}

fn charges_itself(g: &mut Rows) -> usize {
    let flashes = RIGHT(g);
    g.iter_mut().flatten().for_each(|level| *level = (*level).max(1));
    flashes
}
