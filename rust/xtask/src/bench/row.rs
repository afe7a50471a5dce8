//! One line of the benchmark's table, as benchmarks/measure.gd prints it.

use std::fmt;

#[derive(Debug, PartialEq)]
pub struct Row {
    pub label: String,
    ours: f64,
    /// With a baseline the target is a ratio, and without one it is in the unit.
    baseline: Option<f64>,
    unit: String,
    target: Option<f64>,
}

impl Row {
    pub fn heading() -> String {
        columns(["Ours : baseline", "Ours", "Baseline", "Ratio", "Target", ""])
    }

    /// Takes our time and the baseline's, in microseconds.
    pub fn of_times(label: &str, [ours, baseline]: [f64; 2], ratio: f64) -> Self {
        Self {
            label: label.into(),
            ours,
            baseline: Some(baseline),
            unit: "µs".into(),
            target: Some(ratio),
        }
    }

    pub fn parse(line: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<f64>().ok();
        let (label, ours, baseline, unit, target) = match *line.split('\t').collect::<Vec<_>>() {
            ["FIGURE", label, ours, baseline, unit, ratio] => {
                let target = Some(number(ratio)?).filter(|ratio| *ratio > 0.0);
                (label, ours, Some(number(baseline)?), unit, target)
            }
            ["LIMIT", label, ours, unit, limit] => (label, ours, None, unit, Some(number(limit)?)),
            _ => return None,
        };
        Some(Self {
            label: label.into(),
            ours: number(ours)?,
            baseline,
            unit: unit.into(),
            target,
        })
    }

    /// `None` if it has no target.
    pub fn is_met(&self) -> Option<bool> {
        Some((0.0..=self.target?).contains(&(self.ours / self.baseline.unwrap_or(1.0))))
    }

    fn amount(&self, value: f64) -> String {
        let decimals = if value.abs() < 10.0 { 2 } else { 0 };
        format!("{value:.decimals$} {}", self.unit)
    }
}

/// A ratio far below 1 reads better as a fraction.
fn times(ratio: f64) -> String {
    if ratio < 0.5 {
        format!("1/{:.1}", 1.0 / ratio)
    } else {
        format!("{ratio:.2}×")
    }
}

fn columns([label, ours, baseline, ratio, target, verdict]: [&str; 6]) -> String {
    format!("{label:<58}{ours:>12}{baseline:>12}{ratio:>9}{target:>12}  {verdict}")
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let target = |target| match self.baseline {
            Some(_) => times(target),
            None => self.amount(target),
        };
        let ratio = self.baseline.map(|baseline| times(self.ours / baseline));
        let baseline = self.baseline.map(|baseline| self.amount(baseline));
        let line = columns([
            &self.label,
            &self.amount(self.ours),
            &baseline.unwrap_or_default(),
            &ratio.unwrap_or_default(),
            &self.target.map(target).unwrap_or_default(),
            self.is_met()
                .map_or("", |is_met| if is_met { "met" } else { "MISSED" }),
        ]);
        f.write_str(line.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(line: &str) -> String {
        let text = Row::parse(line).unwrap().to_string();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_row_shows_its_ratio_and_whether_that_meets_the_target() {
        for (line, expected) in [
            (
                "FIGURE\tHit\t80\t9600\tµs\t0.01",
                "Hit 80 µs 9600 µs 1/120.0 1/100.0 met",
            ),
            (
                "FIGURE\tTick\t111\t100\tµs\t1.1",
                "Tick 111 µs 100 µs 1.11× 1.10× MISSED",
            ),
            ("FIGURE\tFrame\t30\t20\tµs\t0", "Frame 30 µs 20 µs 1.50×"),
            ("LIMIT\tUploads\t0\tB\t0", "Uploads 0.00 B 0.00 B met"),
            ("LIMIT\tSize\t600\tKiB\t512", "Size 600 KiB 512 KiB MISSED"),
        ] {
            assert_eq!(shown(line), expected);
        }
    }

    #[test]
    fn a_figure_that_cannot_be_true_meets_no_target() {
        for line in ["FIGURE\tA\t0\t0\tµs\t1.1", "LIMIT\tA\t-3\tKiB\t512"] {
            assert_eq!(Row::parse(line).unwrap().is_met(), Some(false));
        }
    }
}
