// Links to databases. Only an id of a known shape becomes an address, so no input chooses a host.

/** The first group is the id as its database takes it. Corpora leave some prefixes out. */
/** @type {[RegExp, string][]} */
const DATABASES = [
  [/^NCBIGene:(\d+)$/, "https://www.ncbi.nlm.nih.gov/gene/"],
  [/^(?:MESH:)?([CD]\d{6,9})$/, "https://meshb.nlm.nih.gov/record/ui?ui="],
  [/^(MONDO:\d{7})$/, "https://monarchinitiative.org/"],
  [/^OMIM:(\d{6})$/, "https://omim.org/entry/"],
  [/^OMIMPS:(?:PS)?(\d{6})$/, "https://omim.org/MIM:PS"],
  [/^(HGNC:\d+)$/, "https://www.genenames.org/data/gene-symbol-report/#!/hgnc_id/"],
  [/^DOID:(\d+)$/, "http://purl.obolibrary.org/obo/DOID_"],
  [/^(HP:\d{7})$/, "https://hpo.jax.org/browse/term/"],
  [/^(?:dbSNP:)?(rs\d+)$/, "https://www.ncbi.nlm.nih.gov/snp/"],
  [
    /^hgvs:(N[CMP]_\d+(?:\.\d+)?:[cmp]\.[\w*+>=?[\]-]+)$/,
    "https://reg.clinicalgenome.org/redmine/projects/registry/genboree_registry/allele?hgvsOrDescriptor=",
  ],
  [/^NCBITaxon:(\d+)$/, "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id="],
  [/^(?:Cellosaurus:)?(CVCL_[0-9A-Z]{4})$/, "https://www.cellosaurus.org/"],
];
const PREFIX_OF_A_NUMBER = new Map([
  ["Gene", "NCBIGene:"],
  ["Species", "NCBITaxon:"],
]);

function getDatabaseUrl(id, kind) {
  const whole = /^\d+$/.test(id) ? (PREFIX_OF_A_NUMBER.get(kind) ?? "") + id : id;
  const [shape, base] = DATABASES.find(([shape]) => shape.test(whole)) ?? [];
  // In a query's value, the "+" of an HGVS name would be a space.
  const value = shape?.exec(whole)[1];
  return shape && base + (base.endsWith("=") ? encodeURIComponent(value) : value);
}

function renderExternalLink(address, text) {
  return h("a.outside", { href: address, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** An id, as a link if its database is known. */
function renderDatabaseLink(id, type) {
  const address = getDatabaseUrl(id, getKind(type));
  return address ? renderExternalLink(address, id) : h("bdi", id);
}

function renderPublisherLink({ databaseId: id = "" }) {
  if (!report.hasPubmedIds) return undefined;
  if (/^[1-9]\d{0,8}$/.test(id))
    return renderExternalLink(`https://pubmed.ncbi.nlm.nih.gov/${id}/`, "PubMed");
  if (/^PMC\d+$/.test(id)) return renderExternalLink(`https://pmc.ncbi.nlm.nih.gov/articles/${id}/`, "PMC");
  if (/^10\.\d{4,9}\/\S+$/.test(id))
    return renderExternalLink(`https://doi.org/${encodeURIComponent(id)}`, "DOI");
}
