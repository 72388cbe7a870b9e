use genolit_core::Statistics;

use crate::Example;

fn statistics(text: &str, one: &str, other: &str) -> Statistics {
    let example = Example::unparsed(text);
    example.claims.statistics(example.span(one), example.span(other)).unwrap_or_default()
}

fn read(result: &str) -> Statistics {
    statistics(&format!("The rs1 allele was associated with D1 {result}."), "rs1", "D1")
}

#[test]
fn ways_to_write_a_p_value() {
    let ways = "P = 2.4 × 10−9|p=2.4x10(-9)|P = 2.4 x 10 ( -9 )|P=2.4E-09|p-value of 2.4e-9|\
        P < 2.4 × 10^-9|P = 2.4×10⁻⁹|P(trend) = 2.4*10-9|P for trend = 2·4 × 10(-)(9)|\
        Pcorr = 0.0000000024|P value, .0000000024|P ≤ 2.4 X 10^{–9}";
    for way in ways.split('|') {
        assert_eq!(read(&format!("({way})")).p_value, Some(2.4e-9), "{way}");
    }
    assert_eq!(read("(P < 10(-8))").p_value, Some(1e-8));
    assert_eq!(read("(p=0,05)").p_value, Some(0.05));
}

#[test]
fn ways_to_write_a_ratio() {
    let ways = "(OR = 1.37, 95% CI 1.28-1.47)|(odds ratio [OR], 1.37; 95% confidence interval \
        [CI], 1.28 to 1.47)|(aOR 1.37 [1.28–1.47])|(OR (95% CI) = 1.37 (1.28, 1.47))|(OR 1·37, \
        1·28-1·47)|with an odds ratio of 1.37 (95%CI: 1.28~1.47)|(OR1.37; CI 95% 1.28-1.47)|\
        (ORmen = 1.37, 95% CI 1.28-1.47)|(OR per allele 1.37, 95 % CI = 1.28, 1.47)|\
        (OR = 1,37; 95% CI 1,28-1,47)|(OR 1.37,95% CI 1.28,1.47)|(OR = 1,37,95% CI 1,28-1,47)";
    for way in ways.split('|') {
        let found = read(way);
        assert_eq!((found.odds_ratio, found.ci), (Some(1.37), Some([1.28, 1.47])), "{way}");
    }
    let hazard = read("(hazard ratio 2, P = 0.01)");
    assert_eq!((hazard.odds_ratio, hazard.hazard_ratio), (None, Some(2.0)));
}

#[test]
fn other_numbers_are_left_alone() {
    let none = "(P > 0.05)|(p = 1.06 x 10-)|in 1.5 or 2.5% of men|(p.R72P, 0.3)|(p53 = 0.5)|\
        (OR = 0.82-1.62)|(RR 1.5, 95% CI 1.2-1.9)|(P = 12)";
    for text in none.split('|') {
        assert_eq!(read(text), Statistics::default(), "{text}");
    }
}

#[test]
fn each_pair_gets_its_own_effect() {
    let sentences = [
        "Both rs1 (OR 1.1, P = 0.1) and rs2 (OR 2.2, P = 0.2) were associated with D1.",
        "D1 was linked to rs1 and rs2 (ORs 1.1 and 2.2; P = 0.1 and 0.2, respectively).",
        "D1 was linked to rs1 and rs2 (P = 0.1, OR = 1.1; P = 0.2, OR = 2.2, respectively).",
        "The ORs for D1 were 1.1 (1.0-1.3, P = 0.1) for rs1 and 2.2 (2.0-2.5, P = 0.2) for rs2.",
        "D1 was linked to rs1 (OR 1.1, p = 0.1) but not to rs2 (2.2, 0.9-4.0, p = 0.2).",
    ];
    for text in sentences {
        for (variant, expected) in
            [("rs1", (Some(1.1), Some(0.1))), ("rs2", (Some(2.2), Some(0.2)))]
        {
            let found = statistics(text, variant, "D1");
            assert_eq!((found.odds_ratio, found.p_value), expected, "{variant} in {text}");
        }
    }
}

#[test]
fn a_pair_does_not_take_its_neighbours_effect() {
    let text = "The rs1 allele was linked to D1 (OR 1.5) and to D2.";
    assert_eq!(statistics(text, "rs1", "D2"), Statistics::default());
    let text = "In D1, the rs1 allele was linked to shorter survival (HR 1.5).";
    assert_eq!(statistics(text, "rs1", "D1"), Statistics::default());
    let text = "The rs1 allele was linked to D1 in men but not in women (OR 1.1).";
    assert_eq!(statistics(text, "rs1", "D1"), Statistics::default());
}

#[test]
fn an_effect_of_a_coordinated_factor_is_left_out() {
    for (text, expected) in [
        ("Obesity (OR = 2.2) and rs1 were associated with D1.", None),
        ("Both rs1 and old age (OR = 2.2) were associated with D1.", None),
        ("D1 was associated with rs1, age and alcohol use (OR = 2.2).", None),
        ("Obesity (OR = 3.1) and rs1 (OR = 2.2) were associated with D1.", Some(2.2)),
        ("D1 was associated with rs1 TT and CT genotypes (OR = 2.2).", Some(2.2)),
        ("Smoking was associated with D1 (OR = 3.1) independently of rs1.", None),
        ("D1 was associated with rs1 after adjustment for age and smoking (OR = 1.6).", Some(1.6)),
        ("Age was not matched, and rs1 was associated with D1 (OR = 2.2).", Some(2.2)),
        ("In men and women, rs1 was associated with D1 (OR = 2.2).", Some(2.2)),
    ] {
        assert_eq!(statistics(text, "rs1", "D1").odds_ratio, expected, "{text}");
    }
}

#[test]
fn a_comma_is_decimal_only_if_it_cannot_separate_thousands_or_bounds() {
    let ambiguous = read("(odds ratio 2,504; 95% CI 126-49,522)");
    assert_eq!((ambiguous.odds_ratio, ambiguous.ci), (None, None));
    assert_eq!(read("(OR = 2,504; P = 0,01)").odds_ratio, Some(2.504));
    assert_eq!(read("in 1,200 cases (OR = 2.5)").odds_ratio, Some(2.5));
    assert_eq!(read("(OR = 5.1, 95% CI [2,12])").ci, Some([2.0, 12.0]));
}

#[test]
fn a_comma_separates_the_bounds_of_an_interval_that_has_no_others() {
    for (result, expected) in [
        ("(OR = 5, 95% CI 2,12)", (Some(5.0), Some([2.0, 12.0]))),
        ("(OR = 5; 95% CI: [2,12], P = 0.01)", (Some(5.0), Some([2.0, 12.0]))),
        ("(OR 5.1, CI 2,120; P = 0.01)", (Some(5.1), Some([2.0, 120.0]))),
        ("(OR = 5, 95% CI 2,12-7,5)", (Some(5.0), Some([2.12, 7.5]))),
        ("(OR = 5, 95% CI 2,12; 7,5)", (Some(5.0), Some([2.12, 7.5]))),
        ("(OR = 1,37; 95% CI 1,28)", (Some(1.37), None)),
        ("(OR = 2; 95% CI 1,05)", (Some(2.0), None)),
        ("(OR (95% CI): 1,37)", (Some(1.37), None)),
    ] {
        let actual = read(result);
        assert_eq!((actual.odds_ratio, actual.ci), expected, "{result}");
    }
}

#[test]
fn the_subject_after_a_covariate_without_a_comma_keeps_its_effect() {
    for (text, expected) in [
        ("After adjusting for D2 rs1 was associated with D1 (OR = 2.2).", Some(2.2)),
        ("After adjustment for D2 and D3 the rs1 variant was linked to D1 (OR 2.2).", Some(2.2)),
        ("After adjusting for rs3 and rs2 rs1 was associated with D1 (OR = 2.2).", Some(2.2)),
        ("Independently of G2 carriers of rs1 had a higher risk of D1 (OR = 2.2).", Some(2.2)),
        ("Compared with rs2 rs1 was associated with a higher risk of D1 (OR = 2.2).", Some(2.2)),
        ("For D1, after adjusting for D2 rs1 had an OR of 2.2.", Some(2.2)),
        ("After adjusting for rs1 rs2 was associated with D1 (OR = 2.2).", None),
        ("After adjusting for D1 rs1 was associated with D2 (OR = 2.2).", None),
        ("After adjusting for G1 rs1, rs2 was associated with D1 (OR = 2.2).", None),
        ("After adjusting for G1 rs1 the risk of D1 was higher in smokers (OR = 2.2).", None),
        ("Independently of G1 rs1 smoking was associated with D1 (OR = 2.2).", None),
        ("rs2 independently of G1 rs1 was associated with D1 (OR = 2.2).", None),
    ] {
        assert_eq!(statistics(text, "rs1", "D1").odds_ratio, expected, "{text}");
    }
}

#[test]
fn an_effect_goes_to_its_own_mention_and_not_to_the_nearest() {
    for (text, expected) in [
        ("rs1 was associated with D1 independently of rs2 (OR = 2.2).", [Some(2.2), None]),
        ("rs1 raised the risk of D1 after adjustment for rs3 and rs2 (OR 2.2).", [Some(2.2), None]),
        ("After adjusting for rs2, rs1 was associated with D1 (OR = 2.2).", [Some(2.2), None]),
        ("rs1 gave a higher risk of D1 than rs2 (OR = 2.2).", [Some(2.2), None]),
        ("rs1, in linkage disequilibrium with rs2, raised D1 risk (OR 2.2).", [Some(2.2), None]),
        ("D1 was linked to rs1 and rs2 (ORs 1.5, 2.2 and 3.1).", [None, None]),
        (
            "D1 was linked to rs1 (OR 1.5) and rs2 (OR 2.2; adjusted OR 2.1).",
            [Some(1.5), Some(2.2)],
        ),
        ("rs2 was rare, and rs1 and G1 (OR = 2.2) were associated with D1.", [None, None]),
    ] {
        let actual = ["rs1", "rs2"].map(|variant| statistics(text, variant, "D1").odds_ratio);
        assert_eq!(actual, expected, "{text}");
    }
}

#[test]
fn a_disease_that_only_says_who_was_studied_gets_no_effect() {
    for (text, expected) in [
        ("rs1 predicted alloimmunization in D1 patients (OR = 2.2).", None),
        ("In patients with D1, rs1 was associated with early relapse (OR = 2.2).", None),
        ("rs1 was more frequent in D1 patients (OR = 2.2).", Some(2.2)),
        ("rs1 was higher in patients with D1 than in controls (OR = 2.2).", Some(2.2)),
        ("rs1 was more frequent in D1 than in D2 (OR = 2.2).", Some(2.2)),
        ("Compared with rs1 CC, the TT genotype raised the risk of D1 (OR = 2.2).", Some(2.2)),
        ("rs1 was an independent predictor of D1 (OR = 2.2).", Some(2.2)),
        ("rs1 was significantly higher in D1 patients (OR = 2.2).", Some(2.2)),
        ("rs1 was found in 5% of D1 patients (OR = 2.2).", Some(2.2)),
        ("rs1 raised the risk in patients with D1 (OR = 2.2).", Some(2.2)),
        ("The adjusted OR for rs1 in D1 was 2.2.", Some(2.2)),
        ("rs1 contributes independently to D1 (OR = 2.2).", Some(2.2)),
        ("After adjustment the rs1 variant was associated with D1 (OR = 2.2).", Some(2.2)),
    ] {
        assert_eq!(statistics(text, "rs1", "D1").odds_ratio, expected, "{text}");
    }
}

#[test]
fn a_table_row_is_classified_by_its_most_significant_effect() {
    use genolit_core::Assertion::{Affirmed, Hedged, Negated};
    for (headers, cells, expected) in [
        ("OR (95% CI)|P", "1.40 (1.2–1.6)|2 × 10−8", Some((Affirmed, Some(1.4)))),
        ("Odds ratio|95% CI", "0.97|0.80, 1.20", Some((Negated, Some(0.97)))),
        ("OR|P value", "1.3|0.07", Some((Hedged, Some(1.3)))),
        ("OR|P|Adjusted OR|P", "1.1|0.4|1.9|<0.001", Some((Affirmed, Some(1.9)))),
        ("or|95% CI", "1,37|1,28-1,47", Some((Affirmed, Some(1.37)))),
        ("P|OR", "0.01|2.5", Some((Affirmed, Some(2.5)))),
        ("p-value", "NS", Some((Negated, None))),
        ("P", "> 0.05", Some((Negated, None))),
        ("P", "N/A", None),
        ("OR|HWE P", "1.00 (ref)|0.8", None),
        ("p.|Age", "Arg12Cys|0.5", None),
    ] {
        let result = genolit_claim::read_row_result(headers.split('|').zip(cells.split('|')));
        let actual = result
            .map(|result| (result.assertion, result.statistics.unwrap_or_default().odds_ratio));
        assert_eq!(actual, expected, "{headers}: {cells}");
    }
}

#[test]
fn no_member_of_a_list_of_covariates_gets_the_effect() {
    for text in [
        "Adjusted for G1/G2 status G3 was associated with D1 (OR 2.1).",
        "Adjusted for G1/G2 status, G3 was associated with D1 (OR 2.1).",
        "Adjusted for G1 status and G2 status G3 was associated with D1 (OR 2.1).",
        "Adjusted for age and G1/G2 G3 was associated with D1 (OR 2.1).",
        "Adjusted for age, parity, G1 and G2 status, G3 was associated with D1 (OR 2.1).",
        "G3 was associated with D1 after adjustment for G1/G2 status (OR 2.1).",
        "G3 was associated with D1 after adjustment for G1, parity, and G2 (OR 2.1).",
    ] {
        let actual = ["G1", "G2", "G3"].map(|gene| statistics(text, gene, "D1").odds_ratio);
        assert_eq!(actual, [None, None, Some(2.1)], "{text}");
    }
    for text in [
        "Adjusted for age G1 and G2 were associated with D1 (OR 2.1).",
        "Adjusted for age, G1 and G2 were associated with D1 (OR 2.1).",
        "We adjusted for age, G1 and G2, which were associated with D1 (OR 2.1).",
        "Adjusted for age and sex, G1 and G2 were associated with D1 (OR 2.1).",
    ] {
        let actual = ["G1", "G2"].map(|gene| statistics(text, gene, "D1").odds_ratio);
        assert_eq!(actual, [Some(2.1); 2], "{text}");
    }
}
