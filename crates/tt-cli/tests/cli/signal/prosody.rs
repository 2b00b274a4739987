use super::{show, wav};
use crate::support::{Sandbox, textgrid};

const WORDS: (&str, &[(&str, u32)]) =
    ("words", &[("papa", 550), ("", 300), ("chante", 400), ("", 100)]);
const PHONES: (&str, &[(&str, u32)]) = (
    "phones",
    &[
        ("p", 100),
        ("a", 150),
        ("p", 100),
        ("a", 200),
        ("", 300),
        ("ʃ", 100),
        ("ɑ̃", 250),
        ("t", 50),
        ("", 100),
    ],
);

/// The vowels of `PHONES` as tones, with the consonants silent.
fn recorded() -> Sandbox {
    let gap = |ms| (0.0, 0.0, ms);
    let tones = [
        gap(100),
        (150.0, 0.1, 150),
        gap(100),
        (200.0, 0.2, 200),
        gap(400),
        (120.0, 0.05, 250),
        gap(150),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.wav", wav(&tones));
    sandbox
}

fn has_label(row: &serde_json::Value, label: &str) -> bool {
    row["labels"].as_str().unwrap().split(' ').any(|own| own == label)
}

#[test]
fn measures_aligned_vowels_in_the_audio() {
    let rows =
        recorded().write("a.TextGrid", textgrid(&[WORDS, PHONES])).rows("prosody a.TextGrid");
    insta::assert_snapshot!(show(&rows, "position nucleus word duration_ms pause_ms f0 intensity movement"), @r"
    1 a papa 150 0 150 74 flat
    2 a papa 200 300 200 80 flat
    3 ɑ̃ chante 250 NA 120 68 flat
    ");
    assert!(has_label(&rows[1], "f0-max") && has_label(&rows[1], "intensity-peak"));
    assert!(has_label(&rows[2], "duration-max") && !has_label(&rows[2], "f0-max"));
}

#[test]
fn detects_nuclei_in_bare_audio_and_under_a_word_tier() {
    let sandbox = recorded();
    let bare = sandbox.rows("prosody a.wav");
    assert_eq!(show(&bare, "nucleus word f0"), "NA NA 150\nNA NA 200\nNA NA 120");
    for (row, truth) in bare.iter().zip([150.0, 200.0, 250.0]) {
        assert!((row["duration_ms"].as_f64().unwrap() - truth).abs() < 25.0, "{row}");
    }
    assert_eq!(bare[0]["pause_ms"], 0.0);
    assert!((bare[1]["pause_ms"].as_f64().unwrap() - 400.0).abs() < 50.0);

    let worded = sandbox.write("a.TextGrid", textgrid(&[WORDS])).rows("prosody .");
    assert_eq!(show(&worded, "word"), "papa\npapa\nchante");
    assert_eq!(show(&worded, "f0 labels"), show(&bare, "f0 labels"));
}

#[test]
fn measures_words() {
    let rows = recorded().write("a.TextGrid", textgrid(&[WORDS])).rows("prosody . --unit word");
    assert_eq!(show(&rows, "word duration_ms pause_ms f0"), "papa 550 300 200\nchante 400 NA 120");
    // The louder vowel of "papa" is a sine of amplitude 0.2: 80 dB.
    assert_eq!(show(&rows[..1], "peak_intensity"), "80");
    assert!(rows[0]["intensity"].as_f64() < Some(78.0));
}

#[test]
fn durations_alone_work_without_audio() {
    let sandbox = Sandbox::new();
    let rows = sandbox.write("a.TextGrid", textgrid(&[WORDS, PHONES])).rows("prosody .");
    assert_eq!(
        show(&rows[..2], "duration_ms f0 intensity note"),
        "150 NA NA no audio\n200 NA NA no audio"
    );
    assert!(
        rows[0]["labels"].as_str().unwrap().split(' ').all(|label| label.starts_with("duration"))
    );

    let run = sandbox.write("a.TextGrid", textgrid(&[WORDS])).run("prosody .");
    assert!(run.code == 1 && run.stderr.contains("--unit word"), "{}", run.stderr);
}

#[test]
fn a_pause_is_known_across_utterances_but_not_across_noise() {
    let words =
        ("words", &[("un", 100), ("spn", 100), ("deux", 100), ("", 250), ("trois", 100)][..]);
    let turns = ("turns", &[("x", 300), ("", 250), ("y", 100)][..]);
    let sandbox = Sandbox::new();
    let rows = sandbox
        .write("a.TextGrid", textgrid(&[words, turns]))
        .rows("prosody . --unit word --utterances turns");
    assert_eq!(show(&rows, "utterance word pause_ms"), "1 un NA\n1 deux 250\n2 trois NA");
}

#[test]
fn a_shared_syllable_belongs_to_the_last_word() {
    let words = ("words", &[("les", 270), ("amis", 230)][..]);
    let syllables = ("syllables", &[("le", 200), ("za", 100), ("mi", 200)][..]);
    let rows = Sandbox::new().write("a.TextGrid", textgrid(&[words, syllables])).rows("prosody .");
    assert_eq!(show(&rows, "nucleus word"), "le les\nza amis\nmi amis");
}

#[test]
fn takes_measures_from_syllable_rows() {
    let treebank = "\
1 l' le DET _ _ 2 det _ AlignBegin=0|AlignEnd=50
2 ami ami NOUN _ _ 3 subj _ AlignBegin=50|AlignEnd=400
2.1 _ _ _ _ _ 1|2 Syl=1 _ AlignBegin=0|AlignEnd=200|AvgAmplitude=70|MaxAmplitude=75|MeanF0=100|Semiton=-3|Slope=Fall|SlopeGlo=Rise|SylForm=la
2.2 _ _ _ _ _ 2 Syl=2 _ AlignBegin=200|AlignEnd=400|AvgAmplitude=-300|MaxAmplitude=0|MeanF0=400|SylForm=mi
3 suit suivre VERB _ _ 0 root _ AlignBegin=600|AlignEnd=900
3.1 _ _ _ _ _ 3 Syl=1 _ AlignBegin=600|AlignEnd=900|AvgAmplitude=60|MeanF0=0|Semiton=0|SylForm=sHi
";
    let sandbox = Sandbox::new();
    sandbox.write("a.conllu", treebank.replace(' ', "\t"));
    insta::assert_snapshot!(show(&sandbox.rows("prosody ."), "nucleus word pause_ms f0 f0_change intensity peak_intensity movement"), @r"
    la ami 0 100 3 70 75 rising
    mi ami 200 400 NA NA NA NA
    sHi suit NA NA NA 60 NA NA
    ");
    insta::assert_snapshot!(show(&sandbox.rows("prosody . --unit word"), "word f0 f0_change intensity"), @r"
    l' 100 3 70
    ami 200 24 70
    suit NA NA 60
    ");
}

#[test]
fn a_sentence_without_rows_borrows_none() {
    let treebank = "\
1 oui oui INTJ _ _ 0 root _ AlignBegin=100|AlignEnd=300
1.1 _ _ _ _ _ 1 Syl=1 _ AlignBegin=100|AlignEnd=300|SylForm=wi

1 ah ah INTJ _ _ 0 root _ AlignBegin=0|AlignEnd=100
2 bon bon INTJ _ _ 1 dep _ AlignBegin=300|AlignEnd=400
";
    let run = Sandbox::new().write("a.conllu", treebank.replace(' ', "\t")).run("prosody .");
    assert_eq!(run.stdout.lines().count(), 2, "{}", run.stdout);
    assert!(run.stderr.contains("without nuclei"), "{}", run.stderr);
}

#[test]
fn speech_beyond_its_audio_is_not_called_unvoiced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.wav", wav(&[(150.0, 0.1, 600)])).write("a.TextGrid", textgrid(&[PHONES]));
    assert!(sandbox.run("prosody .").stderr.contains("are they a pair?"));
    let rows = sandbox.rows("prosody .");
    assert!(rows[2]["f0"].is_null() && !has_label(&rows[2], "f0-unvoiced"));
}

#[test]
fn labels_are_relative_to_the_sentences_of_a_parse() {
    let words = [
        ("le", 100),
        ("chat", 200),
        ("dort", 300),
        ("", 200),
        ("il", 150),
        ("rêve", 250),
        ("bien", 90),
        ("euh", 500),
    ];
    let sandbox = Sandbox::new();
    sandbox
        .write("a.TextGrid", textgrid(&[("words", &words)]))
        .write("a.trees", "((le chat) dort)\n(il (rêve bien))\n");
    let mut rows = sandbox.rows("prosody . --unit word");
    assert_eq!(show(&rows[6..], "utterance word"), "after 2 euh");
    rows.retain(|row| has_label(row, "duration-max"));
    assert_eq!(show(&rows[..2], "utterance position word pause_ms"), "1 3 dort 200\n2 2 rêve 0");
}
