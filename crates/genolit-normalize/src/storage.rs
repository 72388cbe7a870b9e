//! The file format of a [`LinkModel`].
//!
//! Each format version has a module, whose serialized structs never change. To change the format,
//! add a module and a `decode` arm, and raise `FORMAT.version`.

mod v1;
mod v2;

use genolit_core::{Format, Model, ModelError, ModelFile};

use crate::model::LinkModel;

impl Model for LinkModel {
    const FORMAT: Format = Format { kind: "linking", version: 2 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        v2::encode(self)
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        match file.version() {
            1 => v1::decode(file),
            2 => v2::decode(file),
            version => Err(Self::FORMAT.reject_version(version)),
        }
    }
}
