//! The built-in packs against their own examples.
//! `PACKS=docker cargo test --test catalogue` checks only the packs whose ids hold `docker`.

use dcg::engine::examples;
use dcg::packs::builtin;
use dcg::packs::schema::Pack;

fn packs() -> Vec<Pack> {
    builtin::pack_ids().map(|id| builtin::pack(id).unwrap()).collect()
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn every_rule_does_what_its_examples_say() {
    let wanted = std::env::var("PACKS").unwrap_or_default();
    let packs: Vec<Pack> = packs().into_iter().filter(|pack| pack.id.contains(&wanted)).collect();
    assert!(!packs.is_empty(), "no pack has {wanted:?} in its id");
    let mut faults = Vec::new();
    for pack in &packs {
        for fault in examples::faults(pack) {
            faults.push(format!("{}:{}: {}", pack.id, pack.rules[fault.rule].name, fault.message));
        }
        for rule in &pack.rules {
            faults.extend(examples::omissions(rule).iter().map(|what| format!("{}:{}: {what}", pack.id, rule.name)));
        }
    }
    assert_none(&faults);
}
