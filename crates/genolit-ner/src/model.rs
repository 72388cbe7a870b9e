use std::fmt;

use genolit_clusters::Clusters;
use genolit_core::{Format, Label, Model, ModelError, ModelFile};
use genolit_maxent::MaxEnt;
use serde::{Deserialize, Serialize};

use crate::gazetteer::Gazetteer;
use crate::layer::Layer;

/// A trained recognizer, as it is stored. A [`CrfRecognizer`](crate::CrfRecognizer) runs it.
#[derive(Clone, Serialize, Deserialize)]
pub struct MentionModel {
    pub(crate) clusters: Clusters,
    pub(crate) layers: Vec<Layer>,
    pub(crate) subtypes: Vec<Subtype>,
    /// Stored as raw sections after those of the taggers, from format version 2 on.
    #[serde(skip)]
    pub(crate) gazetteer: Option<Gazetteer>,
}

impl fmt::Debug for MentionModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MentionModel")
            .field("labels", &self.labels())
            .field("layer_count", &self.layers.len())
            .finish_non_exhaustive()
    }
}

/// Tells which mentions of one label take a narrower one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Subtype {
    pub(crate) parent: Label,
    pub(crate) label: Label,
    pub(crate) classifier: MaxEnt,
}

impl MentionModel {
    /// The labels that it writes, in alphabetical order.
    pub fn labels(&self) -> Vec<Label> {
        let subtypes = self.subtypes.iter().map(|subtype| &subtype.label);
        let mut labels: Vec<_> =
            self.layers.iter().flat_map(|layer| &layer.labels).chain(subtypes).cloned().collect();
        labels.sort();
        labels.dedup();
        labels
    }

    /// The gazetteer that it was trained with, which another model can be trained with too.
    pub fn gazetteer(&self) -> Option<&Gazetteer> {
        self.gazetteer.as_ref()
    }
}

impl Model for MentionModel {
    const FORMAT: Format = Format { kind: "mentions", version: 2 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        let rows = self.layers.iter().flat_map(Layer::taggers).map(|it| it.table.bytes.clone());
        let sections = rows.chain(self.gazetteer.iter().flat_map(Gazetteer::get_sections));
        let file = ModelFile::new(&(self, self.gazetteer.is_some()))?;
        Ok(sections.fold(file, ModelFile::with_section))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let (mut model, has_gazetteer): (Self, bool) = match file.version() {
            1 => (file.payload()?, false),
            2 => file.payload()?,
            other => return Err(Self::FORMAT.reject_version(other)),
        };
        let layers = model.layers.iter_mut();
        let taggers = layers.flat_map(|it| it.voters.iter_mut().chain([&mut it.tagger]));
        for (section, tagger) in taggers.enumerate() {
            tagger.table.bytes = file.section(section)?;
        }
        if has_gazetteer {
            let tagger_count = model.layers.iter().flat_map(Layer::taggers).count();
            model.gazetteer = Some(Gazetteer::from_sections(file, tagger_count)?);
        }
        if !model.layers.iter().all(Layer::is_sound) {
            return Err(ModelError::Invalid("its weights do not fit its labels".into()));
        }
        Ok(model)
    }
}
