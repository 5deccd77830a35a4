//! A pack's difficulty from first level to last, as a small bar chart in constant memory.

use std::io::{self, Write};

const MOST_BARS: usize = 64;
const ROWS: usize = 5;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Default)]
pub struct Curve {
    /// For each bar, the sum of its figures and their number.
    bars: Vec<(usize, usize)>,
    /// How often neighbouring bars have been merged.
    merges: u32,
    range: Option<(usize, usize)>,
}

impl Curve {
    pub fn add(&mut self, figure: usize) {
        self.range = Some(
            self.range
                .map_or((figure, figure), |(least, most)| (least.min(figure), most.max(figure))),
        );
        match self.bars.last_mut() {
            Some((sum, count)) if *count < 1 << self.merges => {
                (*sum, *count) = (*sum + figure, *count + 1)
            }
            _ => {
                if self.bars.len() == MOST_BARS {
                    self.bars = self
                        .bars
                        .chunks(2)
                        .map(|pair| (pair[0].0 + pair[1].0, pair[0].1 + pair[1].1))
                        .collect();
                    self.merges += 1;
                }
                self.bars.push((figure, 1));
            }
        }
    }

    /// Writes nothing for fewer than two levels.
    pub fn write(&self, output: &mut impl Write, what: &str) -> io::Result<()> {
        let Some((least, most)) = self.range.filter(|_| self.bars.len() > 1) else { return Ok(()) };
        let each = if self.merges == 0 {
            "one level".into()
        } else {
            format!("the mean of {} levels", 1u64 << self.merges)
        };
        writeln!(
            output,
            "\n{what} from first level to last ({least} to {most}; a bar is {each}):"
        )?;
        let means: Vec<f64> =
            self.bars.iter().map(|&(sum, count)| sum as f64 / count as f64).collect();
        let top = means.iter().copied().fold(1.0, f64::max).ceil();
        let width = (MOST_BARS / means.len()).min(3);
        for row in (0..ROWS).rev() {
            let mut line = String::new();
            for mean in &means {
                let eighths = (mean / top * (8 * ROWS) as f64).ceil() as usize;
                line.extend(std::iter::repeat_n(
                    EIGHTHS[eighths.saturating_sub(8 * row).min(8)],
                    width,
                ));
            }
            let label = match row {
                0 => "0".into(),
                _ if row == ROWS - 1 => top.to_string(),
                _ => String::new(),
            };
            writeln!(output, "{label:>6} │{}", line.trim_end())?;
        }
        Ok(())
    }
}
