//! Lists the paragraphs and tables of all pages in reading order.

use crate::layout::blocks::{group_blocks, parse_float_kind};
use crate::layout::frame::{BodyStyle, Frame, Line};
use crate::layout::order::{Region, sort_regions};
use crate::layout::paragraphs::{Paragraph, compute_bounds, split_paragraphs};
use crate::tables::{RawTable, extract_tables};

/// The function of a paragraph in the article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Title,
    Abstract,
    /// A second abstract, in a box.
    Summary,
    Heading,
    Subheading,
    Body,
    Caption,
    /// Authors, affiliations, dates, licences and keywords.
    Metadata,
    Reference,
    /// The text in a figure.
    Label,
}

pub(crate) struct Item {
    pub paragraph: Paragraph,
    pub role: Role,
    /// The tables that precede it.
    pub tables: Vec<RawTable>,
}

enum Block {
    Text(Vec<Paragraph>, Role),
    Table(RawTable),
}

/// Returns the items of `frames`, and the tables that follow the last item.
pub(crate) fn list_items(frames: &mut [Frame], body: &BodyStyle) -> (Vec<Item>, Vec<RawTable>) {
    let (mut items, mut tables): (Vec<Item>, Vec<RawTable>) = (Vec::new(), Vec::new());
    for page_frames in frames.chunk_by_mut(|left, right| left.page == right.page) {
        let follows_table = !tables.is_empty();
        for index in 0..page_frames.len() {
            let [frame, other_frames @ ..] = &mut page_frames[index..] else { continue };
            let frame_tables = extract_tables(frame, other_frames, body, follows_table);
            let mut regions = list_text_regions(frame, body, index == 0);
            regions.extend(frame_tables.into_iter().map(|table| Region {
                rect: table.rect,
                order: table.order,
                item: Block::Table(table),
            }));
            sort_regions(&mut regions);
            for region in regions {
                match region.item {
                    Block::Table(table) => tables.push(table),
                    Block::Text(paragraphs, role) => {
                        items.extend(paragraphs.into_iter().map(|paragraph| {
                            let tables = if role == Role::Label {
                                Vec::new()
                            } else {
                                std::mem::take(&mut tables)
                            };
                            Item { paragraph, role, tables }
                        }))
                    }
                }
            }
        }
    }
    (items, tables)
}

fn list_text_regions(
    frame: &mut Frame,
    body: &BodyStyle,
    is_main_frame: bool,
) -> Vec<Region<Block>> {
    let blocks = group_blocks(frame, body);
    let mut lines: Vec<Option<Line>> = frame.lines.drain(..).map(Some).collect();
    let convert = |block: Vec<usize>| {
        let lines: Vec<Line> = block.into_iter().filter_map(|index| lines[index].take()).collect();
        let rect = compute_bounds(&lines);
        let mut paragraphs = split_paragraphs(&lines, frame);
        let role = if parse_float_kind(&lines[0]).is_some() {
            // Text in the body's style can follow a caption without a gap.
            let is_body = |paragraph: &Paragraph| {
                paragraph.typeface == body.typeface && paragraph.size > 0.96 * body.size
            };
            if !paragraphs.iter().skip(1).any(is_body) {
                paragraphs = vec![Paragraph::new(&lines, rect, frame)];
            }
            Role::Caption
        } else if is_main_frame || lines.len() > 1 && lines.iter().any(Line::is_running_text) {
            Role::Body
        } else {
            Role::Label
        };
        Region { rect, order: lines[0].words[0].order.start, item: Block::Text(paragraphs, role) }
    };
    blocks.into_iter().map(convert).collect()
}
