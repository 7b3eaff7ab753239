//! Decides which numbers in a program's outputs are its answers.
//!
//! An answer is first of all the place that is right on every grid. Only `Part 1: N` with another N
//! overrules that. What is left is taken for a wrong answer only if nothing else could be.

use super::attempt::Attempt;
use super::columns::{Column, Values, columns};
use super::scrape::Tie;
use crate::check::part::Part;

/// The answers of each run, of which these parts are asked.
pub fn locate(runs: &[Attempt], parts: &[Part]) -> Vec<[Option<u64>; 2]> {
    let columns = columns(runs);
    let mut found = Part::BOTH.map(|part| by_value_or_label(&columns, part));
    by_order(&columns, &mut found, runs, parts);
    for part in Part::BOTH {
        found[part] = found[part].take().or_else(|| last_resort(&columns, part, runs));
    }
    let answer = |index: usize, part: Part| {
        let Found { values, is_labeled, .. } = found[part].as_ref()?;
        // If the right answer stands elsewhere in this run, a place without a label may have moved.
        let right = runs[index].right(part);
        let is_there = |it: &Column<'_>| !it.is_in_passing() && it.values[index] == right;
        let has_moved = !is_labeled && right.is_some() && columns.iter().any(is_there);
        values[index].filter(|&value| Some(value) == right || !has_moved)
    };
    (0..runs.len()).map(|index| Part::BOTH.map(|part| answer(index, part))).collect()
}

/// The place of one answer.
struct Found {
    values: Values,
    is_labeled: bool,
    /// Where in the output it is first seen.
    order: usize,
}

impl Found {
    /// What some places hold, in each run in which they agree.
    fn of<'a>(columns: impl IntoIterator<Item = &'a Column<'a>>) -> Option<Self> {
        let columns = Vec::from_iter(columns);
        let first = columns.first()?;
        let in_run = |index: usize| {
            let mut values = columns.iter().filter_map(|column| column.values[index]);
            values.next().filter(|&first| values.all(|value| value == first))
        };
        Some(Self {
            values: (0..first.values.len()).map(in_run).collect(),
            is_labeled: first.label.is_some(),
            order: first.order,
        })
    }
}

/// The first of these that there is, with 1656 as the right answer:
///
/// 1. A right number beside the label: `Part 1 gives 1656`.
/// 2. Any number straight after the label: `Part 1: 1700`.
/// 3. A right number anywhere: `1656`.
/// 4. Another number beside the label, or under it: `Part 1 gives 1700`.
/// 5. A number that is off by the same amount on every grid: `1657`.
/// 6. A right number in the last line of progress: `step 100: 1656`.
fn by_value_or_label(columns: &[Column<'_>], part: Part) -> Option<Found> {
    let tied = |tie| columns.iter().filter(move |it| it.label == Some((part, tie)));
    // A count that is never added to prints `Part 1: 0`, and no self-test does.
    let changing = |tie| {
        tied(tie).filter(move |it| {
            it.place.series.is_none() && (!it.is_steady() || tie == Tie::Plain && it.is_zero())
        })
    };
    let is_right = |it: &&Column<'_>| it.holds(part) && (!it.is_in_passing() || it.hits[part] > 1);
    let (progress, right): (Vec<_>, Vec<_>) =
        columns.iter().filter(is_right).partition(|it| it.is_progress());
    let has_offset = |it: &&Column<'_>| {
        let is_of_the_other = it.label.is_some_and(|(own, tie)| own != part && tie > Tie::Under);
        it.has_offset[part] && !it.is_progress() && !is_of_the_other
    };
    let is_read = |found: &Found| found.values.iter().any(Option::is_some);
    Found::of(tied(Tie::Plain).chain(tied(Tie::Beside)).find(is_right))
        .or_else(|| Found::of(changing(Tie::Plain)))
        .or_else(|| Found::of(right.into_iter().rev().max_by_key(|it| it.hits[part])))
        .or_else(|| Found::of(changing(Tie::Beside)))
        .or_else(|| Found::of(changing(Tie::Under)).filter(is_read))
        .or_else(|| Found::of(columns.iter().find(has_offset)))
        .or_else(|| Found::of(progress).filter(|_| tied(Tie::Plain).next().is_none()))
}

/// Gives the numbers that are left to the parts that are left, if they are as many: `1700\n200`.
fn by_order(
    columns: &[Column<'_>],
    found: &mut [Option<Found>; 2],
    runs: &[Attempt],
    parts: &[Part],
) {
    let is_taken =
        |column: &Column<'_>| found.iter().flatten().any(|it| it.values == column.values);
    let mut rest = Vec::from_iter(columns.iter().filter(|it| it.is_bare() && !is_taken(it)));
    // If no line has the words of an answer, they may be in another language.
    if columns.iter().any(Column::suits_an_answer) {
        rest.retain(|column| column.suits_an_answer());
    }
    let is_open = |&part: &Part| {
        let has_label = |it: &Column<'_>| it.label == Some((part, Tie::Plain)) && !it.is_example();
        found[part].is_none() && !columns.iter().any(has_label)
    };
    let missing = Vec::from_iter(Part::BOTH.into_iter().filter(is_open));
    let was_stopped = runs.iter().any(|run| run.output.failure.is_some());
    // A number that never changes, as the `10` in `10\n1700\n200`, is no answer while another could be.
    let last_changing =
        rest.iter().rposition(|column| !column.is_steady()).map(|at| rest[at].order);
    if last_changing.is_some() || was_stopped || missing.len() < 2 {
        rest.retain(|it| !it.is_example() && (!it.is_steady() || Some(it.order) > last_changing));
    }
    if rest.len() > missing.len() {
        rest.retain(|column| !column.is_steady());
    }
    let gave_up = was_stopped || runs.iter().any(|run| run.scraped.gave_up);
    // Out of its order, a number that is not right is more likely something else: the `7` in `7\n1656`
    // is not part 2. Nor is a second count, as in `1656\nFlashes: 1657`.
    let may_be = |part, column: &Column<'_>| match (part, &*found) {
        (Part::One, [_, Some(two)]) => two.is_labeled || column.order < two.order,
        (Part::Two, _) if column.is_near_part_1 => false,
        (Part::Two, [Some(one), _]) => one.is_labeled || column.order > one.order,
        _ => true,
    };
    match (&missing[..], &rest[..]) {
        (_, []) => {}
        (&[part], &[column]) => found[part] = Found::of(may_be(part, column).then_some(column)),
        ([_, _], &[one, two]) => {
            *found = [Found::of([one]), Found::of(may_be(Part::Two, two).then_some(two))]
        }
        ([_, _], &[column]) if parts.len() == 1 => found[parts[0]] = Found::of([column]),
        ([_, _], &[column]) if gave_up || column.is_near_part_1 => {
            found[Part::One] = Found::of([column])
        }
        // On one grid, a right number among others may be one on the way to a wrong answer, as
        // the `195` in `10\n195\n7\n205`.
        _ if runs.len() == 1 => {
            for found in found {
                found.take_if(|it| !it.is_labeled);
            }
        }
        _ => {}
    }
}

/// An aside that is right on the only grid; or a labeled number that never changes, such as the answer
/// for the example, unless the program was stopped on its way to the real one.
fn last_resort(columns: &[Column<'_>], part: Part, runs: &[Attempt]) -> Option<Found> {
    let was_stopped = runs.iter().any(|run| run.output.failure.is_some());
    let tied = |tie| {
        columns.iter().filter(move |it| it.label == Some((part, tie)) && it.place.series.is_none())
    };
    let steady = |tie| Found::of(tied(tie).filter(|it| !(was_stopped && it.is_example())));
    Found::of(columns.iter().find(|it| it.place.shape.is_aside && it.holds(part)))
        .or_else(|| [Tie::Plain, Tie::Beside, Tie::Under].into_iter().find_map(steady))
}

#[cfg(test)]
mod tests {
    use dumbo::Generator;

    use super::*;
    use crate::check::output::{Intake, Output};
    use crate::progress::unwatched;

    /// What is read from an output on so many grids. In it, `A` and `B` are the right answers, and
    /// `X` and `Y` those plus one; `?` is what cannot be read.
    fn read(grids: u64, template: &str) -> String {
        let run = |index| {
            let mut run = Attempt::new(
                &mut Generator::puzzle(5, index).into_search(),
                &Part::BOTH,
                &mut unwatched,
            )
            .unwrap();
            let [a, b] = Part::BOTH.map(|part| run.right(part).unwrap());
            let names =
                [('A', a), ('B', b), ('X', a + 1), ('Y', b + 1), ('C', b + 10), ('D', b + 20)];
            let fill =
                |text: String, (name, value): (char, u64)| text.replace(name, &value.to_string());
            let text = names.into_iter().fold(template.into(), fill);
            run.record(Output::new(text.as_bytes(), b"", None, Intake::Data), &mut unwatched)
                .unwrap();
            (run, names)
        };
        let (runs, names): (Vec<_>, Vec<_>) = (0..grids).map(run).unzip();
        let name = |value: Option<u64>| match names[0].iter().find(|(_, it)| Some(*it) == value) {
            Some((name, _)) => name.to_string(),
            None => value.map_or("?".into(), |value| value.to_string()),
        };
        locate(&runs, &Part::BOTH)[0].map(name).join(" ")
    }

    #[test]
    fn answers_are_read_from_one_ordinary_output() {
        for template in [
            "A\nB\n",
            "A, B",
            "(np.int64(A), B.0)",
            "day 11 part 1: A (3 ms)\nday 11 part 2: B (0.4ms)",
            "--- advent of code 2021, day 11 ---\nA\nB\nElapsed: 12",
            "Part Two: B\nPart One: A\nPart 1 took 31\u{b5}s",
            "p1=A p2=B",
            "{\"day\":11,\"part1\":A,\"part2\":B}",
            "Part 1 (100 steps)\nA\n\nPart 2\nB\n",
            "after 100 steps there were A flashes\nall 100 flash in the Bth step",
            "A (part 1) B (part 2)",
            "A\nPart 1 took 3 ms\nB\nPart 2 took 4 ms",
            "A\nPart 1 done in 7 ticks\nB\nPart 2 done",
            "2021-12-11 06:00:01 10x10 grid\nA\nB",
            "step 7: 12 flashes\n5483143223\nPart 1: A\nPart 2: B steps",
            "1656\nA\n195\nB",
            "Part 1: 1656\nPart 2: 195\nPart 1: A\nPart 2: B",
            "test of part 1: 1656\nA\nB",
            "read 10 rows\nA\nB",
            "Part 1 (100 iterations):\nA\nPart 2: first step where all 100 octopuses flash\nB",
            "--- Part 1 of 2 ---\nA\nPart 2/2\nB",
            "Part 1: A\nPart 1 time (ms): 3\nPart 2: all 100 flash in B turns",
            "Part 1: A\nPart 2: 100 flashes at time B",
            "Part 1: A\nSync time: B",
            "A flashes\nall flash on day B",
        ] {
            let wrong = template.replace('A', "X").replace('B', "Y");
            for grids in [1, 4] {
                assert_eq!(
                    [read(grids, template), read(grids, &wrong)],
                    ["A B", "X Y"],
                    "{template}"
                );
            }
        }
    }

    #[test]
    fn several_grids_tell_more_than_one() {
        for (template, one, several) in [
            ("B\nA", "A B", "A B"),
            ("10\n10\nA\n7\nB", "? ?", "A B"),
            ("10\nX\n7\nY", "? ?", "X Y"),
            ("Part 1: 35\nPart 1: X\nPart 2: B", "? B", "X B"),
            ("Running part 2\nA B", "A B", "A B"),
            ("Test part 1: 259\nTest part 2: 6\nA\nB", "A B", "A B"),
            ("Part 1: 259\nPart 2: 6\nA\nB", "259 6", "A B"),
            ("A\nthey all flash after B seconds", "A B", "A B"),
            ("A\nthey all flash after Y seconds", "A ?", "A Y"),
            ("Part 1: A\nPart 2 counted X flashes\nsynchronized at B", "A B", "A B"),
            ("Flashes: 1656\nall lit B\nall lit C\nall lit D\nFlashes: X", "? B", "X B"),
            ("Part 1 has 10 rows\nX\nPart 2: B", "10 B", "X B"),
            ("Part 1\n0 1 0\n1 0 1\n0 1 0\n2 2 2\n204\n1656\nA\nPart 2\nB", "A B", "A B"),
            ("Part 1 has 10 rows\nA\nPart 2: B", "A B", "A B"),
        ] {
            assert_eq!(read(4, template), several, "{template}");
            assert_eq!(read(1, template), one, "{template}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (template, expected) in [
            ("", "? ?"),
            ("X0", "? ?"),
            ("X", "X ?"),
            ("1 2 3", "? ?"),
            ("Part 1: -1", "? ?"),
            ("Part 1: X or Y", "? ?"),
            ("Part 1: B", "? B"),
            ("B", "? B"),
            ("B\nX0", "? B"),
            ("A\nElapsed: Y0", "A ?"),
            ("7\nX0", "? ?"),
            ("Step 100\nFlashes A", "A ?"),
            ("Part 1: X\ndebug A\nPart 2: B", "X B"),
            ("step 1: 0\nstep 2: A\nstep 3: B", "? B"),
            ("step 1: 0\nstep 2: 7\nstep 3: B\nX0", "? B"),
            ("A\nstep 1: 0\nstep 2: 7\nstep 3: B\nY", "A Y"),
            ("step 1: 0\nstep 2: 7\nstep 3: B\nPart 2: 999", "? 999"),
            ("A\nFlashes: X", "A ?"),
            ("A\nall flash at B\nall flash at C\nall flash at D", "A B"),
            ("X\nNone", "X ?"),
            ("Part 1: 0\ndebug A\nPart 2: B", "0 B"),
            ("Part 1: 100 flashes\nPart 2: B", "100 B"),
            ("Part 1: X\nPart 2: -1", "X ?"),
            ("Part 1: 1656\nPart 2: 195", "1656 195"),
        ] {
            assert_eq!(read(4, template), expected, "{template}");
        }
    }
}
