//! Times the library on the work that `python/benches/speed.py` times from Python.
//!
//! For each line of input, `steps` or `classify`, it prints the seconds taken and a sum of the answers.

use std::time::Instant;

use dumbo::{Classifier, Generator, Part2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let large = Generator::new(1024, 1024, 1)?.grid(0);
    let small = Generator::new(10, 10, 1)?;
    let small = Vec::from_iter((0..100_000).map(|index| small.grid(index)));
    for work in std::io::stdin().lines() {
        let start = Instant::now();
        let mut sum = 0;
        if work? == "steps" {
            sum = large.steps().take(200).sum();
        } else {
            Classifier::new().classify(small.iter().cloned(), |_, part2| {
                if let Part2::Step(step) = part2 {
                    sum += step;
                }
            });
        }
        println!("{} {sum}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
