use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use vplan_engine::data::Reference;
use vplan_engine::{ClangPreset, Id, TailStyle, TargetName};
use vplan_permalink::{Compiled, Error, MAX_BYTES, Source, State};

use crate::read;

fn full_state() -> State {
    let mut state = State::new(Source::C(Compiled::new("int é;", "-O1", "; ir")));
    state.function = Some("f".into());
    state.header = Some("for.body".into());
    state.step = Some("masks/if.then".into());
    state.selection = Some(Reference::Id(Id::Value(12)));
    state.options.target = TargetName::Avx2;
    state.options.vf = Some(8);
    state.options.tail = Some(TailStyle::Fold);
    state.comparison = Some(Default::default());
    state.set_page(&serde_json::json!({ "pane": "cost" }));
    state
}

fn pack(json: &[u8]) -> String {
    format!(
        "v1.{}",
        URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json, 1))
    )
}

#[test]
fn a_link_of_the_first_release_opens_on_the_loops_that_it_took() {
    let mut state = full_state();
    state.options.like_llvm = true;
    state.comparison.as_mut().unwrap().like_llvm = true;
    assert_eq!(State::decode(include_str!("first-release.link")), Ok(state));
}

#[test]
fn a_state_comes_back_as_it_was() {
    let state = full_state();
    assert_eq!(
        State::decode(&format!("#{}", state.encode().unwrap())),
        Ok(state)
    );
}

#[test]
fn fields_of_later_releases_are_skipped() {
    let link =
        pack(br#"{"source": {"llvm": ""}, "options": {"later": 1}, "release": 3, "later": 2}"#);
    assert_eq!(
        State::decode(&link),
        Ok(State::new(Source::Llvm(String::new())))
    );
}

#[test]
fn links_are_short() {
    let examples: Vec<serde_json::Value> = serde_json::from_str(&read("index.json")).unwrap();
    for example in examples {
        let name = example["name"].as_str().unwrap();
        let mut state = State::new(Source::example(name, 1));
        state.header = example["header"].as_str().map(Into::into);
        state.options = serde_json::from_value(example["options"].clone()).unwrap();
        state.step = Some("masks/if.then".into());
        state.selection = Some("logical-and for %cmp3 in %if.then".to_owned().into());
        assert!(state.encode().unwrap().len() < 305, "{name}");

        let [c, ir] = ["c", "ll"].map(|suffix| read(&format!("{name}.{suffix}")));
        state.source = Source::C(Compiled::new(c, ClangPreset::AsWritten.flags(), ir));
        assert!(state.encode().unwrap().len() < 4000, "{name}");
    }
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    let link = full_state().encode().unwrap();
    for at in 0..link.len() {
        assert!(
            matches!(State::decode(&link[..at]), Err(Error::Damaged(_))),
            "cut at {at}"
        );
        let mut changed = link.clone();
        changed.replace_range(at..=at, if &link[at..=at] == "A" { "B" } else { "A" });
        assert!(
            State::decode(&changed)
                .ok()
                .is_none_or(|state| state == full_state()),
            "changed at {at}"
        );
    }
}

#[test]
fn limits_and_versions_are_named() {
    assert_eq!(State::decode("v2.AAAA"), Err(Error::TooNew(2)));
    assert_eq!(
        State::decode(&pack(&vec![b' '; MAX_BYTES + 1])),
        Err(Error::TooLarge)
    );
    assert_eq!(
        State::new(Source::Llvm(" ".repeat(MAX_BYTES))).encode(),
        Err(Error::TooLarge)
    );
}
