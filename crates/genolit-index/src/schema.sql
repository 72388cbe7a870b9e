-- Version 2 of the index format. docs/index.md describes each column.

CREATE TABLE papers (
    paper_id INTEGER PRIMARY KEY,
    source_id TEXT NOT NULL,
    id_number INTEGER NOT NULL,
    id TEXT AS (iif(id_number = 1, source_id, source_id || ' (' || id_number || ')')),
    status TEXT NOT NULL,
    pmid INTEGER,
    pmcid INTEGER,
    doi TEXT,
    title TEXT NOT NULL,
    record_key BLOB NOT NULL,
    result_digest INTEGER NOT NULL,
    input_digest INTEGER,
    UNIQUE (source_id, id_number)
);
CREATE INDEX papers_by_pmid ON papers (pmid) WHERE pmid IS NOT NULL;

CREATE TABLE results (
    paper_id INTEGER PRIMARY KEY,
    zlib_json BLOB NOT NULL
);

CREATE TABLE concepts (
    concept_id INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (id, type)
);

CREATE TABLE mentions (
    concept_id INTEGER NOT NULL,
    paper_id INTEGER NOT NULL,
    mention_count INTEGER NOT NULL,
    negated_count INTEGER NOT NULL,
    ortholog_count INTEGER NOT NULL,
    in_title INTEGER NOT NULL,
    in_association INTEGER NOT NULL,
    occurrences TEXT NOT NULL,
    PRIMARY KEY (concept_id, paper_id)
) WITHOUT ROWID;
CREATE INDEX mentions_by_paper ON mentions (paper_id);

CREATE TABLE associations (
    association_id INTEGER PRIMARY KEY,
    paper_id INTEGER NOT NULL,
    gene_id TEXT NOT NULL,
    gene_name TEXT NOT NULL,
    mentioned_gene_id TEXT NOT NULL,
    taxon TEXT,
    disease_id TEXT NOT NULL,
    disease_name TEXT NOT NULL,
    disease_equivalents TEXT NOT NULL,
    variant TEXT,
    assertion TEXT NOT NULL,
    score REAL,
    key_gene_score REAL,
    is_cross_sentence INTEGER NOT NULL,
    quote TEXT NOT NULL,
    attribution TEXT,
    mechanism TEXT
);
CREATE INDEX associations_by_paper ON associations (paper_id);

CREATE VIRTUAL TABLE paper_text USING fts5 (
    text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE aliases (
    alias INTEGER NOT NULL,
    sequence_number INTEGER NOT NULL,
    paper_id INTEGER NOT NULL,
    PRIMARY KEY (alias, sequence_number)
) WITHOUT ROWID;
CREATE INDEX aliases_by_paper ON aliases (paper_id);

CREATE TABLE withdrawals (
    alias INTEGER NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (alias, status)
) WITHOUT ROWID;

CREATE TABLE totals (paper_count INTEGER NOT NULL);
INSERT INTO totals VALUES (0);
