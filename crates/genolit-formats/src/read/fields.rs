//! Interprets the tagged fields of a bibliographic record.

use genolit_core::{IdType, PaperIds, is_retraction_type};

use super::citation::{Citation, is_number, select_title};
use super::identity::{add_labelled_ids, add_url_id};

/// The tags and values of one record. Formats other than MEDLINE use the tags of RIS, with `PM`
/// for a PubMed id and `UI` for an id in Ovid.
#[derive(Default)]
pub(crate) struct Fields(Vec<(String, String)>);

impl Fields {
    pub(crate) fn push(&mut self, tag: &str, value: &str) {
        self.0.push((tag.to_owned(), value.trim().to_owned()));
    }

    /// Returns the tag and value of the last field.
    pub(crate) fn get_last_mut(&mut self) -> Option<(&str, &mut String)> {
        self.0.last_mut().map(|(tag, value)| (&**tag, value))
    }

    pub(crate) fn count_tag(&self, tag: &str) -> usize {
        self.0.iter().filter(|(actual, _)| actual == tag).count()
    }

    /// Iterates over the non-empty values of `tags`, in the order of `tags`.
    fn get_all<'a>(&'a self, tags: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let filter_by_tag = |tag| self.0.iter().filter(move |(actual, _)| actual == tag);
        tags.iter()
            .flat_map(filter_by_tag)
            .map(|(_, value)| value.as_str())
            .filter(|value| !value.is_empty())
    }

    pub(crate) fn get_first<'a>(&'a self, tags: &'a [&str]) -> Option<&'a str> {
        self.get_all(tags).next()
    }

    pub(crate) fn parse_medline(&self) -> Result<Citation, &'static str> {
        let id = self.get_first(&["PMID"]).filter(|id| !id.contains(' '));
        if self.get_all(&["TI"]).count() > 1 {
            return Err("\"PMID-\" before each title");
        }
        let mut abstracts: Vec<String> = self.get_all(&["AB"]).map(Into::into).collect();
        for (index, (_, text)) in self.0.iter().enumerate().filter(|(_, (tag, _))| tag == "OAB") {
            if self
                .0
                .get(index + 1)
                .is_none_or(|(tag, language)| tag != "OABL" || language == "eng")
            {
                abstracts.push(text.clone());
            }
        }
        Ok(Citation {
            id: id.ok_or("an id after \"PMID-\"")?.to_owned(),
            id_type: IdType::Inferred,
            paper_ids: self.read_medline_ids(),
            title: select_title(self.get_all(&["TI", "BTI", "TT"])).unwrap_or_default().to_owned(),
            abstracts,
            is_retracted: self.get_first(&["RIN", "ROF"]).is_some()
                || self.get_all(&["PT"]).any(is_retraction_type),
        })
    }

    fn read_medline_ids(&self) -> PaperIds {
        let mut ids = PaperIds::default();
        self.get_all(&["PMID"]).for_each(|pmid| ids.add_pmid(pmid));
        self.get_all(&["PMC"]).for_each(|pmcid| ids.add_pmcid(pmcid));
        for doi in self.get_all(&["AID", "LID"]).filter_map(|id| id.strip_suffix("[doi]")) {
            ids.add_doi(doi);
        }
        ids
    }

    /// Interprets fields with the tags of RIS. `default_id` names a record that has no id.
    pub(crate) fn parse_reference(&self, default_id: String) -> Citation {
        let doi = self
            .get_first(&["DO"])
            .map(|doi| doi.split_once("doi.org/").map_or(doi, |(_, doi)| doi));
        // Without a database's name, an id in Ovid is judged by its form.
        let unattributed_id = self.get_first(&["UI"]).filter(|_| self.get_first(&["DB"]).is_none());
        let database_id =
            self.find_pubmed_id().or(doi).or(self.get_first(&["AN"])).or(unattributed_id);
        // `ID` is the reference manager's record number.
        let id = database_id.or(self.get_first(&["ID", "UI"]));
        let abstracts = if self.get_first(&["AB"]).is_some() { &["AB"] } else { &["N2"] };
        Citation {
            id: id.map_or(default_id, Into::into),
            id_type: if database_id.is_some() { IdType::Inferred } else { IdType::Local },
            paper_ids: self.read_ris_ids(),
            title: self.get_first(&["TI", "T1", "CT", "BT"]).unwrap_or_default().to_owned(),
            abstracts: self.get_all(abstracts).map(Into::into).collect(),
            is_retracted: self.get_all(&["M3", "PT"]).any(is_retraction_type),
        }
    }

    fn read_ris_ids(&self) -> PaperIds {
        let mut ids = PaperIds::default();
        ids.add_pmid(self.find_pubmed_id().unwrap_or_default());
        self.get_all(&["DO"]).flat_map(str::split_whitespace).for_each(|doi| ids.add_doi(doi));
        // `C2` holds the PMC id in EndNote's exports, and the PubMed id in Scopus's.
        let is_from_scopus = self.get_all(&["DB"]).any(|name| name == "Scopus");
        for id in self.get_all(&["C2"]) {
            match (is_number(id), is_from_scopus) {
                (true, true) => ids.add_pmid(id),
                (true, false) => {}
                (false, _) => ids.add_pmcid(id),
            }
        }
        self.get_all(&["AN"]).for_each(|text| add_labelled_ids(&mut ids, text));
        for url in self.get_all(&["UR", "L2"]).flat_map(str::split_whitespace) {
            add_url_id(&mut ids, url);
        }
        ids
    }

    /// Returns the PubMed id. An accession number counts only in a record exported from PubMed.
    fn find_pubmed_id(&self) -> Option<&str> {
        let is_from_pubmed = self.get_all(&["DB", "DP"]).any(|name| {
            ["pubmed", "nlm", "medline"].iter().any(|known| name.eq_ignore_ascii_case(known))
                || name.starts_with("Ovid MEDLINE")
        });
        let links =
            self.get_all(&["UR", "L2"]).flat_map(str::split_whitespace).filter_map(|link| {
                let (_, id) =
                    link.split_once("/pubmed/").or(link.split_once("pubmed.ncbi.nlm.nih.gov/"))?;
                Some(id.trim_end_matches('/'))
            });
        // Cochrane writes "PUBMED 123", and Embase a link after the number.
        let labelled_ids = self.get_all(&["PM"]).flat_map(|value| value.split([' ', ',']));
        let accession_numbers = self.get_all(&["AN", "UI"]).filter(|_| is_from_pubmed);
        labelled_ids.chain(accession_numbers).chain(links).find(|id| is_number(id))
    }
}
