//! The lines in which two texts differ.

use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

const CONTEXT: usize = 3;
const MOST_LINES: usize = 1_000;
/// After that it is still right, only longer than it need be.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Serialize)]
pub struct Diff {
    hunks: Vec<Vec<Line>>,
    left_out: usize,
}

#[derive(Serialize)]
struct Line {
    kind: &'static str,
    number: Option<usize>,
    text: String,
}

impl Diff {
    pub fn between(old: Option<&str>, new: Option<&str>) -> Self {
        let diff = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_lines(old.unwrap_or(""), new.unwrap_or(""));
        let (mut hunks, mut count) = (Vec::new(), 0);
        for group in diff.grouped_ops(CONTEXT) {
            let changes = group.iter().flat_map(|operation| diff.iter_changes(operation));
            let shown = changes.filter(|_| {
                count += 1;
                count <= MOST_LINES
            });
            let lines = Vec::from_iter(shown.map(|change| Line {
                kind: match change.tag() {
                    ChangeTag::Equal => "same",
                    ChangeTag::Delete => "removed",
                    ChangeTag::Insert => "added",
                },
                number: change.new_index().or(change.old_index()).map(|index| index + 1),
                text: change.value().trim_end_matches('\n').into(),
            }));
            hunks.extend((!lines.is_empty()).then_some(lines));
        }
        Diff { hunks, left_out: count.saturating_sub(MOST_LINES) }
    }
}
