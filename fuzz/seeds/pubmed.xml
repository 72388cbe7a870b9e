<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st January 2025//EN" "pubmed_250101.dtd">
<!-- Invented. -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">7</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Invented Genetics</Title></Journal>
      <ArticleTitle>An invented <i>MLH1</i><sup>2</sup> c.350C&gt;T kindred.</ArticleTitle>
      <Abstract>
        <AbstractText Label="AIMS &amp; METHODS" NlmCategory="METHODS">We typed TGF-&#x3b2;<sub>1</sub> in 48 naïve patients.</AbstractText>
        <AbstractText Label="RESULTS" NlmCategory="RESULTS">Risk doubled (P = <mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>-5</mml:mn></mml:msup></mml:math>).</AbstractText>
      </Abstract>
      <AuthorList><Author><LastName>Doe</LastName><ForeName>Jo</ForeName><AffiliationInfo><Affiliation>A place.</Affiliation></AffiliationInfo></Author></AuthorList>
      <PublicationTypeList><PublicationType UI="D016441">Retracted Publication</PublicationType></PublicationTypeList>
    </Article>
    <CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>8</PMID></CommentsCorrections></CommentsCorrectionsList>
    <MeshHeadingList><MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading></MeshHeadingList>
    <OtherAbstract Language="eng"><AbstractText><![CDATA[Gout at p < 0.05.]]></AbstractText></OtherAbstract>
  </MedlineCitation>
</PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>10</PMID><Book><BookTitle>An invented book</BookTitle></Book><Abstract><AbstractText>On gout.</AbstractText></Abstract></BookDocument></PubmedBookArticle>
<DeleteCitation><PMID>9</PMID></DeleteCitation>
</PubmedArticleSet>
