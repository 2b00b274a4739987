//! Learned trees over timed words.

use rand::RngExt;

use super::figure;
use crate::support::{Sandbox, textgrid};

/// Four recordings of sentences in two phrases. The first ends with a long word and a pause, in a place that varies.
fn corpus() -> Sandbox {
    let (sandbox, mut rng) = (Sandbox::new(), tt_stats::rng(1, 0));
    for recording in 0..4 {
        let (mut words, mut trees) = (Vec::new(), String::new());
        for sentence in 0..60 {
            let names: Vec<String> = (0..7).map(|word| format!("w{sentence}x{word}")).collect();
            let (first, second) = names.split_at(rng.random_range(2..6));
            trees += &format!("(({}) ({}))\n", first.join(" "), second.join(" "));
            for phrase in [first, second] {
                let long = |at: usize| if at + 1 == phrase.len() { 200 } else { 0 };
                words.extend(
                    phrase
                        .iter()
                        .enumerate()
                        .map(|(at, w)| (w.clone(), rng.random_range(100..250) + long(at))),
                );
                words.push((String::new(), 150));
            }
        }
        let words: Vec<(&str, u32)> = words.iter().map(|(word, ms)| (word.as_str(), *ms)).collect();
        sandbox.write(&format!("c/{recording}.TextGrid"), textgrid(&[("words", &words)]));
        sandbox.write(&format!("c/{recording}.trees"), trees);
    }
    sandbox
}

#[test]
fn learned_trees_beat_position_whatever_the_threads_and_the_order_of_paths() {
    let sandbox = corpus();
    let rows = sandbox.rows("compare c --learn --folds 2 --permutations 0 --ablate");
    assert!(
        figure(&rows, "learned", "mean_tsi") > 0.95
            && figure(&rows, "position-only", "mean_tsi") < 0.7
    );
    assert!(
        figure(&rows, "learned", "vs_position_low") > 0.0
            && figure(&rows, "learned", "vs_right_low") > 0.0
    );
    assert!(figure(&rows, "learned-without-pauses", "mean_tsi") > 0.8);

    let again = sandbox.rows("compare c/3.TextGrid c/1.TextGrid c/2.TextGrid c/0.TextGrid --learn --folds 2 --permutations 0 --threads 1");
    assert!(
        (figure(&again, "learned", "mean_tsi") - figure(&rows, "learned", "mean_tsi")).abs()
            < 1e-12
    );
    let run = sandbox.run("compare c/0.TextGrid --learn");
    assert!(run.code == 1 && run.stderr.contains("at least two recordings"), "{}", run.stderr);
}

#[test]
fn a_stored_model_serves_parse_tree_and_compare() {
    let sandbox = corpus();
    assert_eq!(sandbox.rows("predict train c -o m")[0]["unit"], "word");
    let words =
        [("big", 150), ("bad", 180), ("wolves", 400), ("", 150), ("eat", 160), ("pigs", 380)];
    sandbox.write("new.TextGrid", textgrid(&[("words", &words)]));

    let parses = sandbox.rows("predict parse m new.TextGrid --top 3");
    assert_eq!((parses.len(), &parses[0]["tree"]), (3, &"((big bad wolves) (eat pigs))".into()));
    assert_eq!(sandbox.rows("tree new.TextGrid --model m")[0]["tree"], parses[0]["tree"]);
    let spans = sandbox.rows("predict parse m new.TextGrid --by span");
    assert_eq!(
        (spans.len(), &spans[1]["text"], &spans[1]["end"]),
        (3, &"big bad wolves".into(), &0.73.into())
    );
    assert!(spans.iter().all(|span| span["probability"].as_f64().unwrap() > 0.5));

    let run = sandbox.run("compare c/0.TextGrid --model m --permutations 0");
    assert!(
        run.stdout.contains("position-only") && run.stderr.contains("trained on this file"),
        "{}",
        run.stderr
    );
    assert_eq!(sandbox.run("tree new.TextGrid --model m --variant trochaic").code, 2);

    let whole = sandbox.rows("tree c/0.TextGrid --model m --whole");
    assert_eq!((whole.len(), &whole[0]["leaves"]), (1, &420.into()));
    sandbox.write("long.TextGrid", sandbox.read("c/0.TextGrid"));
    assert!(
        sandbox.rows("predict parse m long.TextGrid")[0]["note"]
            .as_str()
            .unwrap()
            .contains("cut into")
    );
}

/// Words of 300 ms in two phrases, of which only a long last phone marks the first one's end.
fn phoned(word: fn(usize) -> String, phones: [&str; 2]) -> Sandbox {
    let (sandbox, mut rng) = (Sandbox::new(), tt_stats::rng(2, 0));
    for recording in 0..2 {
        let (mut words, mut timed, mut trees) = (Vec::new(), Vec::new(), String::new());
        for sentence in 0..160 {
            let names: Vec<String> = (0..7).map(|at| word(7 * sentence + at)).collect();
            let (first, second) = names.split_at(rng.random_range(2..6));
            trees += &format!("(({}) ({}))\n", first.join(" "), second.join(" "));
            for last in (1..=7).map(|end| if end == first.len() { 200 } else { 100 }) {
                timed.extend([(phones[0], 300 - last), (phones[1], last)]);
            }
            words.extend(names);
        }
        let words: Vec<(&str, u32)> = words.iter().map(|word| (word.as_str(), 300)).collect();
        let grid = textgrid(&[("words", &words), ("phones", &timed)]);
        sandbox.write(&format!("c/{recording}.TextGrid"), grid);
        sandbox.write(&format!("c/{recording}.trees"), trees);
    }
    sandbox
}

#[test]
fn the_times_of_phones_count_and_no_label_does() {
    let learn = "compare c --learn --permutations 0";
    let sandbox = phoned(|at| format!("w{at}"), ["t", "a"]);
    let learned = figure(&sandbox.rows(learn), "learned", "mean_tsi");
    let without = sandbox.rows(&format!("{learn} --without phone-timing"));
    assert!(learned > 0.95 && figure(&without, "learned", "mean_tsi") < 0.7, "{learned}");

    let parse = |sandbox: &Sandbox| {
        assert_eq!(
            sandbox.rows("predict train c --unit word -o m")[0]["cues"],
            "duration pauses phone-timing"
        );
        let rows = sandbox.rows("predict parse m c/0.TextGrid");
        rows.iter().map(|row| row["probability"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(parse(&sandbox), parse(&phoned(|at| format!("other{}", 3 * at), ["q7", "q7"])));
}
