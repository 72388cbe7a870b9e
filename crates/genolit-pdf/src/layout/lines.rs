//! Groups a page's glyphs into lines. A line ends at any gap that could separate two columns.

use super::frame::{Frame, Line, MAX_NEIGHBORS};
use super::words::{OrderedGlyph, build_line};
use crate::content::{Glyph, PageContent, Symbol};
use crate::geometry::{Direction, Rect};
use crate::text::{is_enumerator, parse_caption_label};

/// A wider gap, in ems, ends a line unless [`join_wide_spaces`] finds it to be a space.
const MAX_SPACE: f32 = 0.8;
/// The widest space of justified text, in ems.
const MAX_STRETCHED_SPACE: f32 = 5.0;
/// The maximum displacement of a superscript or subscript, in ems.
const MAX_BASELINE_SHIFT: f32 = 0.58;
/// The maximum ratio between the font sizes of a line.
const MAX_SIZE_RATIO: f32 = 2.1;

/// Fewer dots or dashes stand for a missing value.
const MIN_TYPED_RULE_GLYPHS: usize = 8;

/// Glyphs that were drawn one after another along a baseline.
struct Run {
    glyphs: Vec<OrderedGlyph>,
    left: f32,
    right: f32,
    /// The baseline and size of its largest glyph.
    baseline: f32,
    size: f32,
}

impl Run {
    /// Returns whether text with this `baseline` and `size` can be in the same line.
    fn is_aligned(&self, baseline: f32, size: f32) -> bool {
        let (smaller, larger) = (self.size.min(size), self.size.max(size));
        (baseline - self.baseline).abs() < MAX_BASELINE_SHIFT * larger
            && larger < MAX_SIZE_RATIO * smaller
    }

    /// Returns whether `glyph` is a footnote mark that hangs below an unusually high origin.
    fn is_followed_by_mark(&self, glyph: &Glyph) -> bool {
        (0.4..0.8).contains(&(glyph.size / self.size))
            && (0.0..self.size).contains(&(self.baseline - glyph.baseline))
            && (glyph.left - self.right).abs() < 0.2 * self.size
    }

    /// Returns whether `other`, which was drawn at another time, is part of the same line.
    fn is_adjacent(&self, other: &Self) -> bool {
        let size = self.size.max(other.size);
        let gap = self.left.max(other.left) - self.right.min(other.right);
        let is_level = (other.baseline - self.baseline).abs() < 0.2 * size;
        let is_script = self.size.min(other.size) < 0.85 * size;
        let is_insertion = self.glyphs.len().min(other.glyphs.len()) <= 3;
        let is_duplicate =
            (self.left - other.left).abs().max((self.right - other.right).abs()) < 0.1 * size;
        self.is_aligned(other.baseline, other.size)
            && (is_level || is_script)
            && gap < 0.6 * size
            && (gap > -0.5 * size || is_insertion || is_duplicate)
    }
}

/// Returns a frame for each direction in which `page` has text, starting with the main one.
pub(crate) fn build_frames(number: u32, page: &PageContent, symbols: &[Symbol]) -> Vec<Frame> {
    let mut frames = Vec::new();
    for direction in Direction::ALL {
        let mut lines: Vec<Line> = merge_runs(split_runs(page, direction, symbols))
            .map(|glyphs| build_line(&glyphs, symbols))
            .collect();
        if lines.is_empty() {
            continue;
        }
        lines.sort_by(|left, right| left.baseline.total_cmp(&right.baseline));
        let rotate = |rect: &Rect| direction.rotate_rect(*rect);
        let (mut horizontal, vertical_rules): (Vec<Rect>, _) =
            page.rules.iter().map(rotate).partition(|rule| rule.width() > rule.height());
        let typed_rules = lines.extract_if(.., |line| is_typed_rule(line));
        horizontal.extend(typed_rules.map(|line| Rect {
            top: line.baseline,
            bottom: line.baseline,
            ..line.rect
        }));
        frames.push(Frame {
            page: number,
            direction,
            bounds: rotate(&page.bounds),
            lines,
            horizontal_rules: join_rules(horizontal),
            vertical_rules,
            pictures: page.pictures.iter().map(rotate).collect(),
        });
    }
    frames.sort_by_cached_key(|frame| {
        std::cmp::Reverse(frame.lines.iter().map(|line| line.words.len()).sum::<usize>())
    });
    frames
}

/// Returns whether `line` is a ruling line or a leader that is made of dots or dashes.
fn is_typed_rule(line: &Line) -> bool {
    let mut characters = line.words.iter().flat_map(|word| word.text.chars());
    characters.clone().nth(MIN_TYPED_RULE_GLYPHS - 1).is_some()
        && characters.all(|c| ".·…_-–—─".contains(c))
}

fn split_runs(page: &PageContent, direction: Direction, symbols: &[Symbol]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut order, mut follows_space) = (0, false);
    for &glyph in page.glyphs.iter().filter(|glyph| glyph.direction == direction) {
        if matches!(&*symbols[glyph.symbol as usize].text, "" | " ") {
            follows_space = true;
            continue;
        }
        let ordered =
            OrderedGlyph { glyph, order, follows_space: std::mem::take(&mut follows_space) };
        order += 1;
        let (left, right, baseline, size) = (glyph.left, glyph.right, glyph.baseline, glyph.size);
        match runs.last_mut() {
            Some(run)
                if (run.is_aligned(baseline, size) || run.is_followed_by_mark(&glyph))
                    && left > run.left - 0.3 * size
                    && (-1.2..MAX_SPACE).contains(&((left - run.right) / run.size.max(size))) =>
            {
                run.glyphs.push(ordered);
                run.right = run.right.max(right);
                if size > run.size {
                    (run.baseline, run.size) = (baseline, size);
                }
            }
            _ => runs.push(Run { glyphs: vec![ordered], left, right, baseline, size }),
        }
    }
    runs
}

/// Merges adjacent runs, and returns the glyphs of each line from left to right.
fn merge_runs(mut runs: Vec<Run>) -> impl Iterator<Item = Vec<OrderedGlyph>> {
    runs.sort_by(|left, right| left.baseline.total_cmp(&right.baseline));
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let find_root = |parents: &mut [usize], mut index: usize| {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    };
    for (index, run) in runs.iter().enumerate() {
        let below = runs.iter().enumerate().skip(index + 1).take(MAX_NEIGHBORS);
        for (other_index, other) in
            below.take_while(|(_, other)| other.baseline - run.baseline < 1.3 * run.size)
        {
            if run.is_adjacent(other) {
                let root = find_root(&mut parents, other_index);
                parents[root] = find_root(&mut parents, index);
            }
        }
    }
    let mut groups: Vec<Vec<Run>> = runs.iter().map(|_| Vec::new()).collect();
    for (index, run) in runs.into_iter().enumerate() {
        groups[find_root(&mut parents, index)].push(run);
    }
    groups.into_iter().filter(|group| !group.is_empty()).map(|mut group| {
        group.sort_by(|left, right| left.left.total_cmp(&right.left));
        let is_overlapping =
            group.array_windows().any(|[left, right]| right.left < left.right - 0.2 * left.size);
        let mut glyphs: Vec<OrderedGlyph> = group.into_iter().flat_map(|run| run.glyphs).collect();
        if is_overlapping {
            glyphs.sort_by(|left, right| left.glyph.left.total_cmp(&right.glyph.left));
        }
        // Simulated bold and shadows draw each glyph twice.
        glyphs.dedup_by(|OrderedGlyph { glyph: right, .. }, OrderedGlyph { glyph: left, .. }| {
            right.symbol == left.symbol
                && (right.left - left.left).abs() < 0.3 * (left.right - left.left)
        });
        glyphs
    })
}

/// Joins horizontal rules that continue one another, and orders them by y.
fn join_rules(mut rules: Vec<Rect>) -> Vec<Rect> {
    rules.sort_by(|left, right| left.top.total_cmp(&right.top));
    let mut joined: Vec<Rect> = Vec::new();
    for level in rules.chunk_by_mut(|upper, lower| lower.top - upper.top < 0.6) {
        let (top, start) = (level[0].top, joined.len());
        level.sort_by(|left, right| left.left.total_cmp(&right.left));
        for rule in level {
            match joined[start..].last_mut() {
                Some(last) if rule.left - last.right < 1.5 => {
                    last.right = last.right.max(rule.right)
                }
                _ => joined.push(Rect { top, ..*rule }),
            }
        }
    }
    joined
}

/// Joins the lines that only a stretched space, or the space after a number or label, separates.
pub(crate) fn join_wide_spaces(frame: &mut Frame) {
    let lines = &frame.lines;
    let mut successors = vec![None; lines.len()];
    // For each line, the next one in its row if it was also drawn next.
    let mut followers = vec![None; lines.len()];
    for (index, line) in lines.iter().enumerate() {
        let is_near =
            |other: &(usize, &Line)| (other.1.baseline - line.baseline).abs() < 2.0 * line.size;
        let above = lines[..index].iter().enumerate().rev().take(MAX_NEIGHBORS).take_while(is_near);
        let below =
            lines.iter().enumerate().skip(index + 1).take(MAX_NEIGHBORS).take_while(is_near);
        let neighbors = above.chain(below);
        let is_next = |(_, next): &(usize, &Line)| {
            (next.baseline - line.baseline).abs() < 0.45 * next.size
                && (0.0..MAX_STRETCHED_SPACE * line.size)
                    .contains(&(next.rect.left - line.rect.right))
        };
        let candidates = neighbors.clone().filter(is_next);
        let Some((next_index, next)) =
            candidates.min_by(|a, b| a.1.rect.left.total_cmp(&b.1.rect.left))
        else {
            continue;
        };
        let gap = (next.rect.left - line.rect.right) / next.size;
        followers[index] = line.is_drawn_before(next).then_some((next_index, gap));
        let is_label = match &line.words[..] {
            [word] if is_enumerator(&word.text) => {
                next.words[0].text.starts_with(char::is_alphabetic)
                    && (line.is_drawn_before(next) || gap < 1.5)
            }
            words => {
                words.len() <= 7 && {
                    let text = line.format_text();
                    parse_caption_label(&text).is_some_and(|(_, number)| {
                        text.trim_end_matches(['.', ':', '|', ' ']).ends_with(number)
                    })
                }
            }
        };
        let is_bridge = |(_, other): (usize, &Line)| {
            other.rect.left < line.rect.right
                && other.rect.right > next.rect.left
                && other.words.len() >= 3
                && other.rect.width() > 10.0 * other.size
                && (other.size - line.size).abs() < 0.1 * line.size
        };
        if is_label && gap < 3.0 || line.is_drawn_before(next) && neighbors.clone().any(is_bridge) {
            successors[index] = Some(next_index);
        }
    }
    // Justification stretches all spaces of a line equally.
    for (first, follower) in followers.iter().enumerate() {
        let is_word = |index: usize| matches!(&lines[index].words[..], [word] if word.text.contains(char::is_alphabetic));
        if let Some((second, gap)) = *follower
            && let Some((third, next_gap)) = followers[second]
            && (gap - next_gap).abs() < 0.03
            && [first, second, third].into_iter().all(is_word)
            && (lines[first].rect.width() - lines[second].rect.width()).abs()
                > lines[first].size / 2.0
            && gap < 3.0
        {
            (successors[first], successors[second]) = (Some(second), Some(third));
        }
    }
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by(|&left, &right| lines[left].rect.left.total_cmp(&lines[right].rect.left));
    let mut remaining: Vec<Option<Line>> = frame.lines.drain(..).map(Some).collect();
    for mut index in order {
        let Some(mut line) = remaining[index].take() else { continue };
        while let Some(next_index) = successors[index]
            && let Some(next) = remaining[next_index].take()
        {
            line.append(next);
            index = next_index;
        }
        frame.lines.push(line);
    }
    frame.lines.sort_by(|left, right| left.baseline.total_cmp(&right.baseline));
}

/// Prepends each drop capital to the first of the lines beside it.
pub(crate) fn attach_drop_capitals(frame: &mut Frame) {
    for index in (0..frame.lines.len()).rev() {
        let (above, [capital, ..]) = frame.lines.split_at_mut(index) else { continue };
        let [word] = &capital.words[..] else { continue };
        if !word.text.parse().is_ok_and(char::is_uppercase) {
            continue;
        }
        let is_beside = |line: &&mut Line| {
            capital.size > 2.0 * line.size
                && line.baseline > capital.rect.top
                && (line.rect.left - capital.rect.right).abs() < line.size
                && line.is_running_text()
        };
        if let Some(line) = above.iter_mut().rev().take(MAX_NEIGHBORS).filter(is_beside).last() {
            line.words[0].text.insert_str(0, &word.text);

            frame.lines.remove(index);
        }
    }
}
