//! The grammar's matches lie on characters of any text and can be printed, also where the words
//! around them are taken into account.

#![no_main]

use std::sync::LazyLock;

use genolit::Pipeline;
use genolit::tokenize::BiomedicalTokenizer;
use genolit::variant::{self, VariantNormalizer, VariantRecognizer};

static STAGES: LazyLock<Pipeline> = LazyLock::new(|| {
    let mut pipeline = Pipeline::new(BiomedicalTokenizer);
    pipeline.recognizers.push(Box::new(VariantRecognizer));
    pipeline.normalizers.push(Box::new(VariantNormalizer));
    pipeline
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names = variant::find(text).into_iter().map(|found| &text[found.span]);
    let variants: Vec<_> = names.chain([text]).filter_map(variant::parse).collect();
    for (variant, next) in variants.iter().zip(variants.iter().cycle().skip(1)) {
        std::hint::black_box((variant.hgvs(), variant.change(), variant.can_cause(next)));
    }
    STAGES.run(text).unwrap();
});
