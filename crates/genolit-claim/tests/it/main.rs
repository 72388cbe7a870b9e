//! Tests through the public API. Every sentence is invented.

mod effects;
mod random;
mod stances;
mod subgroups;

use genolit_claim::Claims;
use genolit_core::{Document, Kind, Mention, Span};
use genolit_deppath::Tree;

/// A sentence whose mentions are stand-ins: `G1` is a gene, `rs1` a variant and `D1` a disease.
struct Example {
    doc: Document,
    tree: Tree,
    claims: Claims,
}

impl Example {
    fn unparsed(text: &str) -> Self {
        let mut doc = Document::new("test", text);
        doc.set_segmentation(genolit_tokenize::segment(text)).unwrap();
        Self::of(doc)
    }

    fn of(mut doc: Document) -> Self {
        let mention = |&span: &Span| {
            let word = &doc.text()[span];
            let kind = match word.strip_suffix(|c: char| c.is_ascii_digit())? {
                "G" => Kind::Gene,
                "rs" => Kind::Variant,
                "D" => Kind::Disease,
                _ => return None,
            };
            Some(Mention::new(span, kind))
        };
        doc.set_mentions(doc.tokens().iter().filter_map(mention).collect()).unwrap();
        let (mut tree, mut claims) = (Tree::default(), Claims::new());
        tree.load(&doc, 0);
        claims.load(&tree, doc.mentions());
        Self { doc, tree, claims }
    }

    fn span(&self, name: &str) -> Span {
        let start = self.doc.text().find(name).unwrap();
        Span::new(start, start + name.len())
    }
}
