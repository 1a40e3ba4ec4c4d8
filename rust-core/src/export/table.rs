//! A table for a terminal, which is drawn while its rows come.

use unicode_width::UnicodeWidthStr;

/// These are held back to find the columns' widths. A wider cell after them pushes its line out.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;
const MAX_PADDED_WIDTH: usize = 120;

pub struct Table {
    /// The heading and the first rows, until they are drawn.
    held: Vec<Vec<String>>,
    held_bytes: usize,
    widths: Option<Vec<usize>>,
}

impl Table {
    pub fn new(heading: Vec<String>) -> Self {
        Self {
            held: vec![heading],
            held_bytes: 0,
            widths: None,
        }
    }

    pub fn add(&mut self, row: Vec<String>, out: &mut Vec<u8>) {
        if let Some(widths) = &self.widths {
            return line(&row, widths, out);
        }
        self.held_bytes += row
            .iter()
            .map(|cell| size_of::<String>() + cell.len())
            .sum::<usize>();
        self.held.push(row);
        if self.held.len() > SAMPLE_ROWS || self.held_bytes > SAMPLE_BYTES {
            self.widths = Some(self.draw_held(out));
        }
    }

    pub fn finish(&mut self, out: &mut Vec<u8>) {
        let widths = self.widths.take().unwrap_or_else(|| self.draw_held(out));
        rule(&widths, out);
    }

    fn draw_held(&mut self, out: &mut Vec<u8>) -> Vec<usize> {
        let held = std::mem::take(&mut self.held);
        let width = |at: usize| {
            held.iter()
                .map(|row| row[at].width())
                .fold(1, usize::max)
                .min(MAX_PADDED_WIDTH)
        };
        let widths = Vec::from_iter((0..held[0].len()).map(width));
        rule(&widths, out);
        line(&held[0], &widths, out);
        rule(&widths, out);
        held[1..].iter().for_each(|row| line(row, &widths, out));
        widths
    }
}

fn rule(widths: &[usize], out: &mut Vec<u8>) {
    for width in widths {
        out.extend(format!("+{}", "-".repeat(width + 2)).bytes());
    }
    out.extend(b"+\n");
}

fn line(cells: &[String], widths: &[usize], out: &mut Vec<u8>) {
    for (cell, width) in cells.iter().zip(widths) {
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        out.extend(format!("| {cell}{padding} ").bytes());
    }
    out.extend(b"|\n");
}
