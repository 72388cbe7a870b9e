//! Compilation and storage of reference tables, on an invented gene.

use genolit_core::Model;
use genolit_variant::{
    Catalog, GeneRecord, Observation, ProteinStatus, Reference, Sequences, parse,
};

fn compile_tables() -> (Sequences, Catalog) {
    let sequences = Sequences::compile(vec![GeneRecord {
        id: 7,
        symbol: "ZOR1".into(),
        accessions: ["NM_900001.2".into(), String::new(), String::new()],
        chromosome: "NC_000001.11".into(),
        is_reverse: false,
        bounds: [1001, 1200],
        cds: [1011, 1146],
        exons: vec![1001..=1028, 1129..=1200],
        proteins: vec![(ProteinStatus::Exact, "MKWHDGRCYEF".into())],
    }]);
    let observe = |rs_number, name, count| Observation {
        gene_id: 7,
        rs_number: Some(rs_number),
        names: vec![parse(name).unwrap()],
        count,
        weight: count,
        is_curated: false,
        is_pathogenic: false,
    };
    let observations = [
        observe(100, "p.Asp5Asn", 10),
        observe(100, "13G>A", 5),
        observe(100, "p.Asp2Asn", 9),
        observe(100, "212G>A", 50),
        observe(100, "p.Leu9Pro", 1),
        observe(101, "p.Asp5Asn", 1),
        observe(200, "p.Gly6Asp", 5),
        observe(200, "p.Gly6Val", 4),
        observe(300, "-50C>T", 3),
        observe(400, "c.6del", 9),
        observe(400, "c.4del", 6),
    ];
    let catalog = Catalog::compile(&sequences, &observations, |_| 0);
    (sequences, catalog)
}

fn resolve_ids(reference: &Reference, query: &str) -> Vec<String> {
    reference.resolve_query(query).unwrap().into_iter().map(|identity| identity.id).collect()
}

#[test]
fn stored_tables_join_aliases_and_keep_alleles_apart() {
    let (sequences, catalog) = compile_tables();
    let reference = Reference::new(
        Sequences::from_bytes(sequences.to_bytes("").unwrap()).unwrap(),
        Catalog::from_bytes(catalog.to_bytes("").unwrap()).unwrap(),
    );
    for query in ["rs100", "ZOR1 D5N", "zor1 d2n", "ZOR1 G212A", "NM_900001.1:c.13G>A"] {
        assert_eq!(resolve_ids(&reference, query), ["ZOR1:p.Asp5Asn"], "{query}");
    }
    assert_eq!(resolve_ids(&reference, "rs200"), ["rs200", "ZOR1:p.Gly6Asp", "ZOR1:p.Gly6Val"]);
    assert_eq!(resolve_ids(&reference, "ZOR1 c.17G>T"), ["ZOR1:p.Gly6Val"]);
    assert_eq!(resolve_ids(&reference, "ZOR1 C-50T"), ["rs300"]);
    // An erroneous name joins no allele, and the less frequent rs number of a name is dropped.
    assert_eq!(resolve_ids(&reference, "ZOR1 L9P"), ["ZOR1:p.Leu9Pro"]);
    assert_eq!(resolve_ids(&reference, "rs101"), ["rs101"]);
    let genomic = reference.resolve_query("rs100").unwrap().remove(0).genomic;
    assert_eq!(genomic.as_deref(), Some("NC_000001.11:g.1023G>A"));
}

#[test]
fn every_equivalent_name_of_a_frameshift_s_alias_gets_its_id() {
    let (sequences, catalog) = compile_tables();
    let reference = Reference::new(sequences, catalog);
    // Bases 4 and 5 are A in each codon of Lys2, but only the catalog shows that base 6 is.
    for query in ["ZOR1 c.4del", "ZOR1 c.5del", "ZOR1 c.6del"] {
        assert_eq!(resolve_ids(&reference, query), ["rs400"], "{query}");
    }
}

#[test]
fn forged_tables_cause_no_panic() {
    let (sequences, catalog) = compile_tables();
    let mut rng = fastrand::Rng::with_seed(2);
    let mut forge = |file: genolit_core::ModelFile| {
        let sections = (0..).map_while(|index| file.section(index).ok());
        sections.fold(genolit_core::ModelFile::new(&()).unwrap(), |forged, section| {
            let mut bytes = section.to_vec();
            // The first five bytes are a column's header.
            bytes.iter_mut().skip(5).filter(|_| rng.u8(..12) == 0).for_each(|byte| *byte ^= 0x5b);
            forged.with_section(bytes)
        })
    };
    let mut resolved_count = 0;
    for _ in 0..500 {
        let sequences = forge(sequences.encode().unwrap()).to_bytes(Sequences::FORMAT, "").unwrap();
        let catalog = forge(catalog.encode().unwrap()).to_bytes(Catalog::FORMAT, "").unwrap();
        let reference = Reference::new(
            Sequences::from_bytes(sequences).unwrap(),
            Catalog::from_bytes(catalog).unwrap(),
        );
        for query in ["rs200", "ZOR1 D2N", "NM_900001.2:c.18+1G>A", "chr1:1023G>A"] {
            resolved_count += reference.resolve_query(query).map_or(0, |ids| ids.len());
        }
    }
    assert!(resolved_count > 500);
}
