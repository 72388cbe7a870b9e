//! Grammars, conventions and text functions that readers and writers share.

pub(crate) mod assertion;
pub(crate) mod bioc;
pub(crate) mod brat;
pub(crate) mod concept_ids;
pub(crate) mod conllu;
pub(crate) mod enum_names;
pub(crate) mod identity;
pub(crate) mod offsets;
pub(crate) mod pubtator;
pub(crate) mod text;
