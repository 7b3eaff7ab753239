//! Finds the counts of flashes on a line, as in `Step 3: 45 flashes`.

/// Words that may stand between `flashes` and its number.
const FILLERS: [&str; 14] = [
    "this", "step", "so", "far", "in", "the", "is", "are", "was", "now", "after", "steps", "sum",
    "until",
];

/// A line with more words is no heading.
const MOST_WORDS: usize = 24;

/// A number that is given as a count of flashes.
#[derive(Clone, Debug)]
pub struct Count {
    /// The words before it on its line, by which it is known again.
    pub place: String,
    pub line: usize,
    pub value: u64,
}

/// The counts on a line, from which the number of the step has been taken.
pub fn on_line(line: usize, text: &str, is_heading: bool) -> Vec<Count> {
    let text = String::from_iter(text.chars().take(200)).to_lowercase();
    if !is_heading && !text.contains("flash") {
        return Vec::new();
    }
    // A list of cells starts at a bracket: `2 flashes: [35, 36]`.
    let text = text.split('[').next().unwrap_or_default().replace("flashes", "flash");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.take(MOST_WORDS));
    let number = |at: usize| words.get(at)?.parse::<u64>().ok();
    let names_it = |word: &&str| word.contains("flash") || ["total", "count"].contains(word);
    let count = |at: usize| {
        let before = words[..at].iter().rev().find(|word| !FILLERS.contains(word));
        // `flashes so far: 45`, but not the size in `flashes 10 x 10`.
        let is_named_before = before.is_some_and(names_it) && words.get(at + 1) != Some(&"x");
        // `45 flashes`, `80 in all`
        let is_named_after =
            words.get(at + 1).is_some_and(names_it) || words[at + 1..].starts_with(&["in", "all"]);
        let is_count = is_named_before || is_named_after;
        // `flashed: (3, 5) (3, 6)`
        let is_in_a_list = number(at + 1).or(at.checked_sub(1).and_then(number)).is_some();
        let place = words[..at].iter().filter(|word| word.parse::<u64>().is_err()).copied();
        Some(Count { place: place.collect(), line, value: number(at)? })
            .filter(|_| is_count && !is_in_a_list)
    };
    (0..words.len()).filter_map(count).collect()
}
