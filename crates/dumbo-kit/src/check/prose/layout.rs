//! The blocks of a text, and their layout for a terminal.

use dumbo::Grid;

use super::difference::Difference;
use super::symptoms::kernels;
use crate::check::answers::Verdict;
use crate::check::causes::Cause;
use crate::check::code::Line;
use crate::check::symptoms::Symptom;
use crate::words::safe;

const LINE_WIDTH: usize = 80;

/// The most characters that are shown of a line of code.
const MOST_CODE: usize = 100;

/// A piece of what is said. The page lays these out in its own way.
pub enum Block<'a> {
    /// Text that a terminal shows as it is.
    Line(String),
    /// Text that it breaks into lines.
    Paragraph(String),
    /// One of the front end's hints.
    Hint(&'a str),
    Grid(&'a Grid),
    /// An input and what must become of it, each after its lead.
    Test([(String, &'a Grid); 2]),
    /// The last lines of a stream.
    Quote {
        title: String,
        lines: Vec<String>,
    },
    /// `loss` says that no cause was found.
    Answer {
        verdict: Verdict,
        sentence: String,
        causes: Vec<Named>,
        loss: Option<String>,
    },
    Cause(Named),
    /// Their grid beside the right one, after a sentence that lacks its period.
    Difference(String, Difference<'a>),
    Symptom(String, &'a Symptom),
    /// Lines of the learner's code.
    Code(Vec<Noted>),
}

/// A line of theirs, and what it does.
pub struct Noted {
    pub at: Line,
    pub note: String,
}

impl Noted {
    pub(super) fn new(Line { file, line, text }: &Line, note: String) -> Self {
        let mut text = safe(text);
        if let Some((end, _)) = text.char_indices().nth(MOST_CODE) {
            text.replace_range(end.., "...");
        }
        Self { at: Line { file: safe(file), line: *line, text }, note }
    }

    fn columns(lines: &[Self]) -> String {
        let place = |it: &Self| format!("{}:{}", it.at.file, it.at.line);
        let places = lines.iter().map(|it| place(it).chars().count()).max().unwrap_or(0);
        let texts = lines.iter().map(|it| it.at.text.chars().count()).max().unwrap_or(0);
        let row = |it: &Self| {
            let row = format!("  {:places$}   {:texts$}   {}", place(it), it.at.text, it.note);
            format!("{}\n", row.trim_end())
        };
        lines.iter().map(row).collect()
    }
}

/// A mistake by its name, and the first time with its advice.
pub struct Named {
    pub lead: &'static str,
    pub name: &'static str,
    pub advice: Option<String>,
}

impl Named {
    fn text(&self, indent: &str) -> String {
        let end = self.advice.as_ref().map_or(".".into(), |advice| format!(": {advice}"));
        paragraph(indent, &format!("{} {}{end}", self.lead, self.name))
    }
}

/// The mistakes that a text has named so far.
#[derive(Default)]
pub struct Names(Vec<Cause>);

impl Names {
    /// Mistakes that give the same result. The first has the lead, and the others are alternatives.
    pub fn of(&mut self, lead: &'static str, causes: &[Cause]) -> Vec<Named> {
        let leads = std::iter::once(lead).chain(std::iter::repeat("Or else"));
        let named = causes.iter().zip(leads).map(|(cause, lead)| Named {
            lead,
            name: cause.name(),
            advice: (!self.0.contains(cause)).then(|| cause.advice()),
        });
        let named = named.collect();
        self.0.extend(causes);
        named
    }
}

pub fn no_mistake(subject: &str, within_reach: bool) -> String {
    let limit = if within_reach { "" } else { " (wrong rules are not simulated this far)" };
    format!("{subject} matches no known mistake{limit}.")
}

impl Block<'_> {
    /// Nothing if the stream is empty.
    pub(super) fn quote(name: &str, text: &str) -> Option<Self> {
        let cut = |line: &str| safe(&String::from_iter(line.chars().take(200)));
        let mut lines = Vec::from_iter(text.trim_end().lines().rev().take(20).map(cut));
        lines.reverse();
        (!lines.is_empty()).then(|| Self::Quote { title: format!("{name} ends with:"), lines })
    }

    /// Whole lines.
    pub(super) fn text(&self, highlight: (&str, &str)) -> String {
        match self {
            Self::Line(text) => format!("{text}\n"),
            Self::Paragraph(text) => paragraph("", text),
            Self::Hint(text) => format!("  {text}\n"),
            Self::Grid(grid) => format!("{grid}\n"),
            Self::Test(grids) => {
                grids.each_ref().map(|(lead, grid)| format!("{lead}\n\n{grid}\n")).join("\n")
            }
            Self::Quote { title, lines } => format!("{title}\n  | {}\n", lines.join("\n  | ")),
            Self::Answer { sentence, causes, loss, .. } => {
                let causes = causes.iter().map(|cause| cause.text("  "));
                let loss = loss.iter().map(|loss| format!("  {loss}\n"));
                format!("{sentence}\n{}", String::from_iter(causes.chain(loss)))
            }
            Self::Code(lines) => Noted::columns(lines),
            Self::Cause(cause) => cause.text(""),
            Self::Difference(lead, shown) => {
                format!("{}\n{}", paragraph("", &format!("{lead} (*):")), shown.drawn(highlight))
            }
            Self::Symptom(text, symptom) => {
                paragraph("", text) + &symptom.kernel().map_or("".into(), kernels)
            }
        }
    }
}

/// Rising steps in few words: `steps 0 to 10, 20 to 100 (every 10), 195`.
pub fn list(steps: &[u64]) -> String {
    let mut items = Vec::new();
    let mut rest = steps;
    while let [first, others @ ..] = rest {
        let gap = others.first().map_or(1, |second| second - first);
        let run = rest.windows(2).take_while(|pair| pair[1] - pair[0] == gap).count();
        let (item, used) = match (run, gap) {
            (0 | 1, _) => (first.to_string(), 1),
            (_, 1) => (format!("{first} to {}", rest[run]), run + 1),
            _ => (format!("{first} to {} (every {gap})", rest[run]), run + 1),
        };
        items.push(item);
        rest = &rest[used..];
    }
    format!("{} {}", if steps.len() == 1 { "step" } else { "steps" }, items.join(", "))
}

/// Text, broken into lines between words.
fn paragraph(indent: &str, text: &str) -> String {
    let mut lines = String::new();
    let mut line = indent.to_owned();
    for word in text.split(' ') {
        if line.len() + word.len() > LINE_WIDTH {
            lines.extend([line.trim_end(), "\n"]);
            line.truncate(indent.len());
        }
        line.extend([word, " "]);
    }
    lines + line.trim_end() + "\n"
}
