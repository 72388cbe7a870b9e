//! Runs the stages over a batch of documents, one stage at a time.

use std::mem::take;

use genolit_core::{Curation, Document, Layer, Mention};

use super::merge::merge_relations;
use super::normalization::OriginalDocument;
use super::stage::PositionedStage;
use super::{Pipeline, limits};
use crate::Error;

struct Job<'a> {
    document: &'a mut Document,
    /// The mentions that the document came with, if they are to be kept.
    given_mentions: Vec<Mention>,
}

/// The job of each document, or the error that ended it.
struct Batch<'a>(Vec<Result<Job<'a>, Error>>);

impl Pipeline {
    /// Annotates each document, and returns one result for each. A failure affects no other document.
    ///
    /// The results are those of [`Self::annotate`], but come sooner: each stage reads the whole
    /// batch while its model is in the processor's cache. A few dozen abstracts are enough.
    pub fn annotate_batch(&self, documents: &mut [Document]) -> Vec<Result<(), Error>> {
        // The stages replace a review's relations, so its decisions must outlast them.
        for review in documents.iter_mut().filter(|it| it.rejected_relations().is_some()) {
            let curation = Curation::from_review(review);
            review.set_curation(curation).expect("the spans are those of its own mentions");
        }
        if let Some(store) = &self.curation_store {
            documents.iter_mut().for_each(|document| store.attach_curation(document));
        }
        let replace_with_copy = |document: &mut Document| {
            let is_eligible = self.normalize_text && limits::check_text(document).is_ok();
            is_eligible
                .then(|| OriginalDocument::replace_with_copy(document, self.given_mentions))?
        };
        let originals: Vec<_> = documents.iter_mut().map(replace_with_copy).collect();
        let mut results = self.run_stages(documents);
        for ((original, document), result) in originals.into_iter().zip(documents).zip(&mut results)
        {
            if original.is_some_and(|original| original.restore(document).is_err()) {
                *result = self.run_stages(std::slice::from_mut(document)).into_iter().collect();
            }
        }
        results
    }

    fn run_stages(&self, documents: &mut [Document]) -> Vec<Result<(), Error>> {
        let create_job = |document| Ok(Job { document, given_mentions: Vec::new() });
        let mut batch = Batch(documents.iter_mut().map(create_job).collect());

        batch.for_each_job(|job| self.clear_annotations(job));
        self.run_layer(
            &mut batch,
            Layer::Tokens,
            std::slice::from_ref(&self.tokenizer),
            |stage, document| {
                document.set_segmentation(stage.segment(document))?;
                limits::check_segmentation(document)
            },
        );
        self.run_layer(
            &mut batch,
            Layer::Sections,
            self.section_tagger.as_slice(),
            |stage, document| {
                document.set_sections(stage.sections(document));
                Ok(())
            },
        );
        self.find_mentions(&mut batch);
        self.link_mentions(&mut batch);
        if !self.extractors.is_empty() {
            batch.for_each_job(|job| limits::check_pair_count(job.document));
        }
        self.run_layer(&mut batch, Layer::Parses, self.parser.as_slice(), |stage, document| {
            for index in self.list_sentences_to_parse(document) {
                let sentence = document.sentences().get(index);
                if let Some(sentence) = sentence.filter(|sentence| sentence.parse.is_none()) {
                    document.set_parse(index, stage.parse(document, sentence))?;
                }
            }
            Ok(())
        });
        self.run_layer(&mut batch, Layer::Relations, &self.extractors, |stage, document| {
            let earlier = document.take_relations();
            Ok(document.set_relations(merge_relations(earlier, stage.extract(document)))?)
        });
        batch.for_each_job(|job| {
            job.document.apply_curation();
            Ok(())
        });
        self.run_layer(&mut batch, Layer::KeyGenes, self.ranker.as_slice(), |stage, document| {
            document.set_key_genes(stage.rank(document));
            Ok(())
        });
        batch.0.into_iter().map(|job| job.map(drop)).collect()
    }

    fn clear_annotations(&self, job: &mut Job) -> Result<(), Error> {
        limits::check_text(job.document)?;
        if self.own_ids {
            job.document.mark_id_as_local();
        }
        let mut mentions = job.document.take_mentions();
        if self.given_mentions {
            mentions.iter_mut().for_each(|mention| self.label_map.map_label(&mut mention.label));
            if let Some(check) = &self.unused_label_check {
                check.check_mentions(&mentions);
            }
            job.given_mentions = mentions;
        }
        Ok(())
    }

    fn find_mentions(&self, batch: &mut Batch) {
        if self.given_mentions {
            batch.for_each_job(|job| {
                job.document.set_mentions(take(&mut job.given_mentions))?;
                limits::check_mention_count(job.document)
            });
        }
        let recognizers = if self.given_mentions { &[] } else { &self.recognizers[..] };
        self.run_batch_layer(batch, Layer::Mentions, recognizers, |stage, batch| {
            batch.edit_mentions(|mut items| stage.recognize_batch(&mut items));
            batch.for_each_job(|job| limits::check_mention_count(job.document));
        });
    }

    /// Runs the normalizers. They may add attributes to given mentions, but not change which
    /// concepts those are.
    fn link_mentions(&self, batch: &mut Batch) {
        let begin_normalizers = |job: &mut Job| {
            edit_mentions(job.document, |mentions| mentions.sort_by_key(|mention| mention.span))?;
            if self.given_mentions {
                job.given_mentions = job.document.mentions().to_vec();
            }
            limits::check_mention_count(job.document)?;
            limits::check_mention_density(job.document)
        };
        let count = self.normalizers.len();
        batch.for_each_job(begin_normalizers);
        for index in 0..=count {
            for stage in self.list_general_stages(Layer::Links, index, count) {
                batch.for_each_job(restore_given_concepts);
                batch.run_general_stage(stage);
                batch.for_each_job(begin_normalizers);
            }
            let Some(normalizer) = self.normalizers.get(index) else { break };
            batch.edit_mentions(|items| {
                let items =
                    items.into_iter().map(|(document, mentions)| (document, &mut mentions[..]));
                normalizer.normalize_batch(&mut Vec::from_iter(items));
            });
        }
        batch.for_each_job(restore_given_concepts);
    }

    /// Runs `stages`, which are the field of `layer`, and the general stages among them.
    fn run_layer<S>(
        &self,
        batch: &mut Batch,
        layer: Layer,
        stages: &[S],
        run_stage: impl Fn(&S, &mut Document) -> Result<(), Error>,
    ) {
        self.run_batch_layer(batch, layer, stages, |stage, batch| {
            batch.for_each_job(|job| run_stage(stage, job.document));
        });
    }

    /// Like [`Self::run_layer`], for stages that take the whole batch.
    fn run_batch_layer<S>(
        &self,
        batch: &mut Batch,
        layer: Layer,
        stages: &[S],
        run_stage: impl Fn(&S, &mut Batch),
    ) {
        for index in 0..=stages.len() {
            self.list_general_stages(layer, index, stages.len())
                .for_each(|stage| batch.run_general_stage(stage));
            if let Some(stage) = stages.get(index) {
                run_stage(stage, batch);
            }
        }
    }

    /// Lists the general stages that run after the first `index` of the `count` stages of `layer`.
    fn list_general_stages(
        &self,
        layer: Layer,
        index: usize,
        count: usize,
    ) -> impl Iterator<Item = &PositionedStage> {
        // The field may have been shortened since the pipeline was built.
        let stages = self.general_stages.iter();
        stages.filter(move |stage| stage.layer == layer && stage.index.min(count) == index)
    }

    fn list_sentences_to_parse(&self, document: &Document) -> Vec<usize> {
        if self.parse_all {
            return (0..document.sentences().len()).collect();
        }
        let general =
            self.general_stages.iter().map(|entry| entry.stage.sentences_to_parse(document));
        let extractors = self.extractors.iter().map(|stage| stage.sentences_to_parse(document));
        extractors.chain(general).flatten().collect()
    }
}

impl<'a> Batch<'a> {
    /// Applies `step` to each job that has not failed.
    fn for_each_job(&mut self, mut step: impl FnMut(&mut Job<'a>) -> Result<(), Error>) {
        for result in &mut self.0 {
            if let Ok(job) = result
                && let Err(error) = step(job)
            {
                *result = Err(error);
            }
        }
    }

    /// Lets `edit` change the mentions of the jobs that have not failed while it reads the rest of
    /// their documents, and validates them.
    fn edit_mentions(&mut self, edit: impl FnOnce(Vec<(&Document, &mut Vec<Mention>)>)) {
        let jobs = self.0.iter_mut().flatten();
        let mut mentions = Vec::from_iter(jobs.map(|job| job.document.take_mentions()));
        edit(self.0.iter().flatten().map(|job| &*job.document).zip(&mut mentions).collect());
        let mut mentions = mentions.into_iter();
        self.for_each_job(|job| {
            Ok(job.document.set_mentions(mentions.next().unwrap_or_default())?)
        });
    }

    fn run_general_stage(&mut self, PositionedStage { name, stage, .. }: &PositionedStage) {
        // A stage that rejects empty text must not turn a deletion into an error.
        let is_pending = |job: &&mut Result<Job, Error>| {
            job.as_ref().is_ok_and(|job| !job.document.is_deleted())
        };
        let jobs = self.0.iter_mut().filter(is_pending).flatten();
        let mut documents: Vec<_> = jobs.map(|job| &mut *job.document).collect();
        let expected = documents.len();
        if expected == 0 {
            return;
        }
        let mut results = stage.process_batch(&mut documents);
        let actual = results.len();
        if actual != expected {
            let message = format!("expected {expected} results for the batch, found {actual}");
            results = (0..expected).map(|_| Err(message.clone().into())).collect();
        }
        for (job, result) in self.0.iter_mut().filter(is_pending).zip(results) {
            if let Err(source) = result {
                *job = Err(Error::StageFailed { name: name.clone(), source });
            }
        }
    }
}

/// Lets `edit` change the mentions of `document`, and validates them.
fn edit_mentions(document: &mut Document, edit: impl FnOnce(&mut [Mention])) -> Result<(), Error> {
    let mut mentions = document.take_mentions();
    edit(&mut mentions);
    Ok(document.set_mentions(mentions)?)
}

fn restore_given_concepts(job: &mut Job) -> Result<(), Error> {
    let given_mentions = take(&mut job.given_mentions);
    if given_mentions.is_empty() {
        return Ok(());
    }
    edit_mentions(job.document, |mentions| {
        for (mention, given) in mentions.iter_mut().zip(given_mentions) {
            (mention.label, mention.links, mention.local_id) =
                (given.label, given.links, given.local_id);
        }
    })
}
