//! MeSH as two tables: descriptors, whose places in the tree tell their kind, and supplementary
//! concepts, which take the kind of the descriptors that they are mapped to.

use genolit_core::Kind;
use rustc_hash::FxHashMap;

use super::{Parsed, lines};
use crate::Record;

/// Branches of the tree and their kinds. The first that a descriptor is under decides.
const BRANCHES: [(&str, Kind); 9] = [
    ("C", Kind::Disease),
    ("F03", Kind::Disease),
    // Enzymes, proteins and signalling peptides are gene products, not chemicals.
    ("D08.811", Kind::GeneFamily),
    ("D12.776.124.486.485.114.224", Kind::Chemical),
    ("D12.776", Kind::GeneFamily),
    ("D12.644.276", Kind::GeneFamily),
    ("D", Kind::Chemical),
    ("B", Kind::Species),
    ("A11.251.210", Kind::CellLine),
];

/// A line's id, name and synonyms, then its tree numbers or descriptors, and its taxon.
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    synonyms: &'a str,
    places: &'a str,
    taxon: &'a str,
}

impl Row<'_> {
    fn to_record<'a>(&self, kind: Kind, parents: impl Iterator<Item = &'a str>) -> Option<Record> {
        let mesh_id = |id: &str| format!("MESH:{id}");
        let id = match (kind, self.taxon.split(['|', ',']).next()?) {
            (Kind::Species, "") => return None,
            (Kind::Species, taxon) => format!("NCBITaxon:{taxon}"),
            _ => mesh_id(self.id),
        };
        let mut record = Record::new(id, kind, self.name);
        record.parents.extend(parents.filter(|_| kind != Kind::Species).map(mesh_id));
        Some(record.with_synonyms(self.synonyms.split_terminator('|')))
    }
}

/// Reads the diseases, chemicals, protein classes, organisms and cell lines of both tables, and
/// returns each table's. An organism gets its NCBI Taxonomy id.
///
/// The columns are `id`, `name`, `synonyms`, and then `tree_numbers` and `taxon`, or `mapped_to`.
pub fn read_mesh(descriptors: &str, supplementary: &str) -> [Parsed<Record>; 2] {
    let (mut main, mut extra) = (Parsed::default(), Parsed::default());
    let rows = read_rows(descriptors, &mut main);
    let id_at: FxHashMap<&str, &str> =
        rows.iter().flat_map(|row| row.places.split('|').map(|place| (place, row.id))).collect();
    let mut kind_of = FxHashMap::default();
    for row in &rows {
        let is_under = |branch| row.places.split('|').any(|place| place.starts_with(branch));
        let Some(&(_, kind)) = BRANCHES.iter().find(|(branch, _)| is_under(*branch)) else {
            continue;
        };
        kind_of.insert(row.id, kind);
        let parents =
            row.places.split('|').filter_map(|place| id_at.get(place.rsplit_once('.')?.0));
        main.items.extend(row.to_record(kind, parents.copied()));
    }
    for row in read_rows(supplementary, &mut extra) {
        // An enzyme deficiency is mapped to the enzyme as well as to a disease.
        let kinds = row.places.split(',').filter_map(|id| kind_of.get(id));
        let kind = kinds.min_by_key(|&&kind| kind != Kind::Disease);
        extra.items.extend(kind.and_then(|&kind| row.to_record(kind, row.places.split(','))));
    }
    [main, extra]
}

fn read_rows<'a>(text: &'a str, parsed: &mut Parsed<Record>) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for (number, line) in lines(text).filter(|(_, line)| !line.starts_with("id\t")) {
        let mut cells = line.split('\t').map(str::trim);
        let [id, name, synonyms, places, taxon] =
            std::array::from_fn(|_| cells.next().unwrap_or(""));
        if id.is_empty() || name.is_empty() {
            parsed.skip(number, "expected an id and a name");
        } else {
            rows.push(Row { id, name, synonyms, places, taxon });
        }
    }
    rows
}
