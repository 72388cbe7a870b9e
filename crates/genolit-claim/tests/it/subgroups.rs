use genolit_claim::SubgroupResults;

use crate::Example;

fn find_results(text: &str) -> SubgroupResults {
    let example = Example::unparsed(text);
    example.claims.find_subgroup_results(&example.tree, &[example.span("rs1"), example.span("D1")])
}

#[test]
fn a_negation_for_one_subgroup_leaves_the_result_for_another() {
    for (text, expected) in [
        ("rs1 was associated with D1 in men, but this was not significant in women.", true),
        ("rs1 was associated with D1, but this was not replicated in Asians.", true),
        ("rs1 was not associated with D1 in women, but it was in men.", true),
        ("rs1 was not linked to D1 in never-smokers, whereas it raised the risk in smokers.", true),
        ("rs1 was not associated with D1 in Chinese women.", false),
        (
            "Studies found an association in Europeans, but rs1 was not linked to D1 in Asians.",
            false,
        ),
        ("rs1 was previously linked to D1 in Europeans, but this was not seen in Asians.", false),
        ("rs1 was not linked to D1 in women, whereas smoking increased the risk in men.", false),
        ("rs1 was not linked to D1 in women, and the risk was similar in men.", false),
        (
            "rs1 was not linked to D1 in children, but it was associated with height in adults.",
            false,
        ),
        (
            "rs1 was not linked to D1 in Asians, although it is a known risk factor in Europeans.",
            false,
        ),
        (
            "rs1 was linked to D1, but this was not significant after adjustment for older age.",
            false,
        ),
        ("rs1 was linked to D1, but this was not replicated in men or women.", false),
        ("rs1 was associated with D2, but not D1 in Chinese patients.", false),
        ("rs1 was associated with D2, but was not associated with D1 in women.", false),
        ("rs1 was not linked to D1 risks of men and women, but was in men.", false),
        ("rs1 was not associated with D1 in men or women.", false),
        ("rs1 was not associated with D1 in women, although it is rare in men.", false),
        ("rs1 was not associated with D1 in women, but may raise the risk in men.", false),
        ("rs1 was not associated with D1 in women, whereas rs2 raised the risk in men.", false),
        ("rs1 was associated with D1 in women, but this was not replicated in women.", false),
        ("rs1 was associated with D1 in men, but this did not survive correction.", false),
    ] {
        assert_eq!(find_results(text).is_stratified(), expected, "{text}");
    }
}

#[test]
fn results_of_two_sentences_are_compared_within_a_stratification() {
    let negated = find_results("rs1 was not associated with D1 in women.").negated;
    for (subgroup, expected) in [("male patients", true), ("females", false), ("Asians", false)] {
        let affirmed = find_results(&format!("rs1 raised the risk of D1 in {subgroup}.")).affirmed;
        assert_eq!(affirmed.has_alternative_to(negated), expected, "{subgroup}");
    }
}
