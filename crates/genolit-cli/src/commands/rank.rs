//! `genolit rank`.

mod format;

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::ArgGroup;
use genolit::formats;
use genolit::index::QueryResolver;
use genolit::rank::{Focus, KeyGeneRanker, Literature, Tally};
use genolit::stages::ranking::RANKER;
use genolit::{Document, Kind};

use crate::args::input::InputArgs;
use crate::args::listing::ListingArgs;
use crate::args::pipeline::load_pipeline;
use crate::console::Console;
use crate::input::Documents;
use crate::output::write_text;
use crate::papers::{PaperArgs, format_exclusions, map_papers};

const EXAMPLES: &str = "\
Examples:
  genolit rank --disease 'Lynch syndrome' pubmed.xml.gz
  genolit extract papers/ -o results.jsonl.gz      read the papers once,
  genolit rank --gene MLH1 results.jsonl.gz        then ask many questions
  genolit rank --gene MLH1 papers.db               fastest: from what `index` wrote
  genolit rank --disease MESH:D006973 results.jsonl.gz -o genes.tsv
  genolit fetch hypertension | genolit rank --disease hypertension -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("question").required(true)))]
pub struct Args {
    /// Rank the genes of this disease and its subtypes
    #[arg(long, value_name = "NAME|ID", group = "question")]
    disease: Option<String>,
    /// Rank the diseases of this gene
    #[arg(long, value_name = "NAME|ID", group = "question")]
    gene: Option<String>,
    /// Print the key-gene ranker's templates, to edit for `train ranker --templates`
    #[arg(long, group = "question", conflicts_with_all = ["paths", "output"])]
    list_templates: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    listing: ListingArgs,
    /// How many sentences to quote for each relation, and as many against it
    #[arg(long, value_name = "N", default_value_t = 3)]
    evidence: usize,
    #[command(flatten)]
    papers: PaperArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let models = args.papers.pipeline.models.load_models()?;
    let settings = args.papers.pipeline.load_settings(console)?;
    if args.list_templates {
        return Ok(write!(io::stdout(), "{}", models.load::<KeyGeneRanker>(RANKER)?.templates())?);
    }
    let (format, paths) = (args.listing.select_format("a ranking")?, args.input.get_paths()?);
    let index = args.papers.open_input_index(&paths, console)?;
    let (kind, name) = match &args.disease {
        Some(name) => (Kind::Disease, name.as_str()),
        None => (Kind::Gene, args.gene.as_deref().unwrap_or_default()),
    };
    let resolver =
        QueryResolver::new(models.clone()).with_linking_options(settings.linking.clone());
    let focus = resolver.resolve_focus(kind, name, index.as_ref())?;
    for concept in focus.included() {
        let (name, id) = (formats::sanitize_text(&concept.name), &concept.id);
        console.info(format_args!("including {name} ({id}), to which this name is linked"));
    }

    let ((mut rows, tally), has_content) = if let Some(index) = index {
        settings.validate()?;
        let ranking = index.rank(&focus, args.evidence, settings.relations.min_score);
        (ranking.with_context(|| format!("cannot read {}", paths[0].display()))?, true)
    } else {
        let reader = args.input.create_reader(true)?.with_saved_sentences();
        let pipeline = load_pipeline(&models, settings, console)?;
        let retractions = args.papers.load_retractions(&models)?;
        let mut literature = Literature::new(args.evidence).without(retractions);
        let mut documents = Documents::from_reader(reader, console);
        let find_relations = |document: &Document| focus.findings(document);
        map_papers(&mut documents, &pipeline, &args.papers, console, find_relations, |findings| {
            literature.add(findings);
            Ok(())
        })?;
        ((literature.ranking(), literature.tally()), documents.finish())
    };
    console.info(format_summary(&focus, &tally));
    rows.truncate(args.listing.limit_rows(rows.len(), format, console));
    let text = format::render_ranking(format, &focus, &rows);
    write_text(args.listing.output.as_deref(), &text, has_content, console)
}

fn format_summary(focus: &Focus, tally: &Tally) -> String {
    let record_count = tally.record_count;
    let (name, id, relevant) = (focus.name(), focus.id(), tally.relevant);
    let exclusions = format_exclusions(tally.superseded, &tally.withdrawn);
    formats::sanitize_text(&format!(
        "{name} ({id}): ties in {relevant} of {record_count} records{exclusions}"
    ))
}
