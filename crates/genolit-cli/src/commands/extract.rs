//! `genolit extract`.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use genolit::formats::OutputFormat;
use genolit::{Pipeline, StageGroup, WriterFormat};

use crate::args::bulk::BulkArgs;
use crate::args::input::InputArgs;
use crate::args::output::OutputArgs;
use crate::args::pipeline::{PipelineArgs, load_pipeline};
use crate::bulk::BulkRun;
use crate::console::{Console, UsageError};
use crate::input::Documents;
use crate::output::DocumentOutput;

const EXAMPLES: &str = "\
Examples:
  genolit extract pubmed.xml.gz
  genolit extract papers/ -o results.jsonl.gz
  genolit extract pubmed/*.xml.gz -o results/ --shard 3/20
  echo 'MLH1 mutations cause Lynch syndrome.' | genolit extract --to table
  genolit extract --given-mentions annotated.pubtator --to pubtator
  genolit extract pubmed.xml.gz --stages links -o mentions.pubtator
  genolit extract case-reports/ --to variants -o variants.csv
  genolit extract paper.txt --to brat -o annotations/";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Find only these results, and what they need [default: all that the output's format holds]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(StageGroup::ALL.iter().map(|group| group.name()))
        .try_map(|name| name.parse::<StageGroup>()))]
    stages: Vec<StageGroup>,
    // Before `pipeline`, which takes its values out of clap's matches.
    #[command(flatten)]
    bulk: BulkArgs,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

impl Args {
    /// Rejects a selection of stages that would leave the output without rows.
    fn validate_stages(&self, format: WriterFormat) -> Result<()> {
        use OutputFormat::{Individuals, Phenopackets, Table, Tsv};
        let needed: &[StageGroup] = match format {
            WriterFormat::Text(Individuals | Phenopackets) => &[StageGroup::Individuals],
            WriterFormat::Text(Table | Tsv) | WriterFormat::Parquet => {
                &[StageGroup::Relations, StageGroup::KeyGenes]
            }
            _ => return Ok(()),
        };
        let is_met = self.stages.is_empty() || needed.iter().any(|it| self.stages.contains(it));
        let name = needed[0].name();
        let message =
            format!("the format {format} holds {name}: add it to --stages, or use --to jsonl");
        ensure!(is_met, UsageError(message));
        Ok(())
    }

    fn build_pipeline(&self, console: &Console) -> Result<Pipeline> {
        let models = self.pipeline.models.load_models()?;
        let mut settings = self.pipeline.load_settings(console)?;
        settings.stages = match self.stages.is_empty() {
            true => StageGroup::list_for_format(self.output.select_format()).to_vec(),
            false => self.stages.clone(),
        };
        load_pipeline(&models, settings, console)
    }
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let (format, annotations) = (args.output.select_format(), args.pipeline.given_mentions);
    args.validate_stages(format)?;
    if let Some(directory) = args.output.get_bulk_directory() {
        let (paths, options) = (args.input.get_paths()?, args.input.get_read_options(annotations));
        let run = BulkRun::plan(&args.bulk, &paths, options, format, &args.stages, console)?;
        return run.execute(&args.build_pipeline(console)?, directory, console);
    }
    let message = "--shard and --gzip need a directory as output, such as `-o results/`, \
                   and a format other than brat";
    ensure!(args.bulk.shard.is_none() && !args.bulk.gzip, UsageError(message.to_owned()));

    let reader = args.input.create_reader(annotations)?;
    let mut output = DocumentOutput::create(args.output.output.as_deref(), format, console)?;
    let (pipeline, encoder) = (args.build_pipeline(console)?, output.writer.encoder());
    let mut documents = Documents::from_reader(reader, console);
    pipeline.map_stream(
        &mut documents,
        |document| encoder.encode(&document),
        |result| output.append(result),
    )?;
    output.declare_cohort_types();
    output.finish(documents.finish())
}
