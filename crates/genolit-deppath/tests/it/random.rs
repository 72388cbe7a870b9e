//! Properties that hold for any parse, however senseless.

use fastrand::Rng;
use genolit_core::{Document, Mention, Span, Word};
use genolit_deppath::{Excerpt, Graph, Groups, Tree};
use genolit_maxent::{Feature, Features};
use petgraph::algo::dijkstra;
use petgraph::graph::NodeIndex;

use crate::document;

fn pick(rng: &mut Rng, choices: &'static str) -> &'static str {
    rng.choice(choices.split_whitespace().collect::<Vec<_>>()).unwrap()
}

fn random_document(rng: &mut Rng) -> Document {
    let mut order: Vec<usize> = (0..rng.usize(1..12)).collect();
    rng.shuffle(&mut order);
    let mut words = vec![("", Word::default()); order.len()];
    for (placed, &word) in order.iter().enumerate() {
        let labels = "nsubj dobj prep pobj pcomp conj cc appos case cop mark aux amod punct relcl";
        let syntax = Word {
            tag: pick(rng, "NN VBG VBN IN JJ RB CD , WDT").into(),
            head: rng.choice(&order[..placed]).copied(),
            dependency: pick(rng, labels).into(),
            ..Word::default()
        };
        words[word] = (pick(rng, "gene β of between not to ( - which by"), syntax);
    }
    document(words)
}

#[test]
fn paths_are_as_short_as_dijkstra_finds_them() {
    let (mut rng, mut graph) = (Rng::with_seed(1), Graph::new());
    for _ in 0..3000 {
        let doc = random_document(&mut rng);
        graph.load(&doc, 0, []);
        let undirected = graph.as_petgraph().clone().into_edge_type::<petgraph::Undirected>();
        let from = rng.usize(..doc.tokens().len());
        let distances = dijkstra(&undirected, NodeIndex::new(from), None, |_| 1);
        for (to, &span) in doc.tokens().iter().enumerate() {
            let steps = graph.path(doc.tokens()[from], span).expect("a tree stays whole").steps();
            assert_eq!(steps.len(), distances[&NodeIndex::new(to)]);
            assert!(steps.windows(2).all(|steps| steps[0].to == steps[1].from));
        }
    }
}

#[test]
fn an_excerpt_holds_its_words_and_their_forms_hash_as_their_texts() {
    let (mut rng, mut graph, mut whole) = (Rng::with_seed(4), Graph::new(), Tree::default());
    for _ in 0..1000 {
        let doc = random_document(&mut rng);
        let mention = Mention::new(doc.tokens()[rng.usize(..doc.tokens().len())], "Gene");
        let mut excerpt = Excerpt::of(0);
        (excerpt.tokens, excerpt.uses_parse) = (rng.usize(..12)..rng.usize(..14), rng.bool());
        graph.load_excerpt(&doc, &excerpt, [&mention]);
        whole.load(&doc, 0);
        let wanted = (0..whole.len()).filter(|word| excerpt.tokens.contains(word));
        let tree = graph.tree();
        assert!(wanted.map(|word| whole[word].span).eq((0..tree.len()).map(|it| tree[it].span)));
        assert_eq!((tree.is_parsed(), tree.top_down().len()), (excerpt.uses_parse, tree.len()));
        for form in (0..tree.len()).flat_map(|word| [graph.blinded(word), graph.stem(word)]) {
            assert_eq!(form.hash(), Feature::new(form.text()));
        }
    }
}

#[test]
fn constituents_nest_and_chunks_do_not_overlap() {
    let (mut rng, mut graph) = (Rng::with_seed(2), Graph::new());
    for _ in 0..3000 {
        graph.load(&random_document(&mut rng), 0, []);
        let all = graph.phrases().constituents();
        for (index, outer) in all.iter().enumerate() {
            assert!(outer.words.contains(&outer.head));
            for later in &all[index + 1..] {
                assert!(later.words.end <= outer.words.end || later.words.start >= outer.words.end);
            }
        }
        let chunks = graph.chunks().as_slice();
        assert!(chunks.windows(2).all(|pair| pair[0].words.end <= pair[1].words.start));
    }
}

#[test]
fn features_do_not_depend_on_names_or_on_what_was_loaded_before() {
    let (mut rng, mut used) = (Rng::with_seed(3), Graph::new());
    for _ in 0..1000 {
        let doc = random_document(&mut rng);
        let mentions = [(); 3].map(|()| {
            let start = rng.usize(..doc.text().len());
            Mention::new(Span::new(start, start + rng.usize(1..9)), "Gene")
        });
        let features = |graph: &mut Graph, mut features: Features| {
            graph.load(&doc, 0, &mentions);
            graph.add_features(&mentions[0], &mentions[1], Groups::ALL, &mut features);
            graph.add_features(&mentions[0], &mentions[2], Groups::ALL, &mut features);
            features.entries().to_vec()
        };
        assert_eq!(
            features(&mut used, Features::new()),
            features(&mut Graph::new(), Features::named())
        );
    }
}

#[test]
fn a_huge_sentence_needs_no_deep_stack_or_square_table() {
    const WORDS: usize = 50_000;
    let chain = |word: usize| word.checked_sub(1);
    let star = |word: usize| (word > 0).then_some(0);
    for head_of in [chain, star] {
        let word = |word: usize| {
            let dependency = if word < WORDS / 2 { "conj" } else { "nsubj" }.into();
            ("a", Word { tag: "VBZ".into(), head: head_of(word), dependency, ..Word::default() })
        };
        let doc = document((0..WORDS).map(word).collect());
        let ends = [1, WORDS - 1].map(|word| Mention::new(doc.tokens()[word], "Gene"));
        let (mut graph, mut features) = (Graph::new(), Features::new());
        graph.load(&doc, 0, &ends);
        graph.add_features(&ends[0], &ends[1], Groups::ALL, &mut features);
        assert!(graph.as_petgraph().edge_count() < 20 * WORDS);
        assert!(graph.path(ends[0].span, ends[1].span).is_some());
    }
}
