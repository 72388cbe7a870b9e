//! The table of laboratory analytes, `words/analytes.txt`.

use genolit_core::word_list;

pub(crate) const ANALYTES: &str = include_str!("words/analytes.txt");

/// A row of the table. Terms are given by name, and `-` is no term.
#[derive(Clone, Copy)]
pub(crate) struct Analyte {
    /// The names of the analyte, separated by ", ".
    pub(crate) names: &'static str,
    pub(crate) low: &'static str,
    pub(crate) high: &'static str,
    /// The term that a normal value excludes.
    pub(crate) excluded: &'static str,
}

pub(crate) fn list_analytes() -> impl Iterator<Item = Analyte> {
    word_list::lines(ANALYTES).map(|line| {
        let mut columns = line.split(" | ");
        let [names, low, high, excluded] = [(); 4].map(|()| columns.next().unwrap_or("-"));
        let excluded = match excluded {
            "low" => low,
            "high" => high,
            name => name,
        };
        Analyte { names, low, high, excluded }
    })
}
