//! Training, ranking, evaluating and querying, from a table and from audio.

use super::figure;
use crate::support::{Run, Sandbox};

const TABLE: &str = "predict/measures.csv";

fn trained() -> Sandbox {
    let sandbox = Sandbox::with_fixtures("predict");
    let rows = sandbox.rows(&format!("predict train {TABLE} -o m"));
    assert_eq!(
        (rows.len(), &rows[0]["sentences"], &rows[0]["structures"]),
        (1, &9.into(), &3.into())
    );
    sandbox
}

fn fails(sandbox: &Sandbox, line: &str, code: i32, words: &str) {
    let run = sandbox.run(line);
    assert!(run.code == code && run.stderr.contains(words), "{line}: {} {}", run.code, run.stderr);
}

#[test]
fn a_table_is_learned_and_its_sentences_ranked() {
    let sandbox = trained();
    let rows = sandbox.rows(&format!("predict rank m {TABLE} --top 1"));
    assert!(
        rows.len() == 9 && rows.iter().all(|row| row["right"] == true && row["candidates"] == 3)
    );

    sandbox.write("new.csv", "duration_ms\n70\n80\n160\n150\n");
    let rows = sandbox.rows("predict rank m new.csv --hypotheses predict/hypotheses.txt");
    assert_eq!((rows.len(), &rows[0]["structure"]), (2, &"PH(NC(_,3).VB(_,1),4)".into()));
    assert!(rows[0]["right"].is_null());
    assert_eq!(sandbox.rows("predict rank m new.csv --leaf VB")[0]["place"], "4..4");
    assert!(
        sandbox
            .run("predict rank m new.csv")
            .stderr
            .contains("the model uses pitch, which a file lacks")
    );

    sandbox.write("long.csv", "duration_ms\n70\n80\n160\n150\n90\n");
    let rows = sandbox.rows("predict rank m long.csv");
    assert!(rows[0]["structure"].is_null() && rows[0]["note"].is_string());
    assert_eq!(sandbox.rows("predict parse m long.csv")[0]["units"], 5);
}

#[test]
fn evaluation_gives_baselines_and_owns_up_to_training_data() {
    let sandbox = trained();
    let rows = sandbox.rows(&format!("predict eval m {TABLE}"));
    assert_eq!(rows[0]["note"], "9 of these sentences were in the training data");

    let rows = sandbox.rows(&format!(
        "predict eval --folds 3 {TABLE} --labels duration,intensity --tune --shuffle --ablate"
    ));
    let methods: Vec<_> = rows.iter().filter_map(|row| row["method"].as_str()).collect();
    insta::assert_snapshot!(methods.join(" "), @"graph span prior chance graph:duration graph:intensity graph-tuned graph-shuffled span-shuffled span-without-duration span-without-pitch");
    assert!(rows[0]["note"].is_null() && rows[0]["set"] == "closed");
    assert_eq!(
        [figure(&rows, "graph", "top1"), figure(&rows, "graph:duration", "top1")],
        [1.0, 1.0]
    );
    // The table has no intensity, so with those labels alone all three candidates tie.
    assert_eq!(
        ["chance", "graph:intensity"].map(|method| figure(&rows, method, "mean_rank_error")),
        [1.0, 1.0]
    );

    let bars = sandbox.rows(&format!("predict eval m {TABLE} --scorer graph --by rank"));
    assert_eq!(
        bars.iter().filter_map(|bar| bar["sentences"].as_f64()).collect::<Vec<_>>(),
        [9.0, 0.0, 0.0]
    );
}

#[test]
fn show_and_tune() {
    let sandbox = trained();
    let lines = ["", "PH(NC(_,2).VB(_,2),4)", "--leaf VB"];
    insta::assert_snapshot!(
        lines
            .map(|line| sandbox.run(&format!("predict show m {line} --format table")).stdout)
            .join("\n")
    );
    assert_eq!(
        sandbox.rows("predict tune m -o tuned"),
        sandbox.rows("predict show tuned --weights")
    );
    fails(&sandbox, "predict show m --leaf virgule", 1, "the names are NC PH VB");
    fails(&sandbox, "predict show m PH(NC(_,2)", 2, "expected `)` at character 11");
    fails(&sandbox, "predict tune m -o m", 1, "is an input");
}

#[test]
fn bad_models_and_structures_get_clear_errors() {
    let sandbox = trained();
    let model = sandbox.read("m");
    sandbox.write("cut", &model[..model.len() / 2]);
    sandbox.write("changed", model.replace("NC(_,1).VB(_,3)", "NC(_,3).VB(_,1)"));
    sandbox.write("newer", model.replace("\"version\":2", "\"version\":3"));
    for (file, words) in [
        ("cut", "damaged"),
        ("changed", "damaged"),
        ("newer", "newer than"),
        (TABLE, "not a Time Trees model"),
    ] {
        fails(&sandbox, &format!("predict rank {file} {TABLE}"), 1, words);
    }
    fails(
        &sandbox,
        &format!("predict parse m {TABLE} --unit word"),
        1,
        "train one with --unit word",
    );
    fails(&sandbox, &format!("predict eval m {TABLE} --without pitch"), 2, "need --folds");

    sandbox.write("bad.csv", sandbox.read(TABLE).replacen("VB(_,3),4", "VB(_,3),5", 1));
    fails(
        &sandbox,
        "predict train bad.csv -o other",
        1,
        "the structure of sentence 1: the group PH is said to have 5",
    );
    assert!(!sandbox.path("other").exists());
    sandbox.write("bad.txt", "A(_,4)\r\n\r\nA(_4)\r\n");
    fails(&sandbox, &format!("predict rank m {TABLE} --hypotheses bad.txt"), 1, "bad.txt:3");
}

#[test]
fn synthetic_speech_in_a_new_voice_finds_its_structures() {
    let sandbox = Sandbox::new();
    let demo = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("demo/french");
    for entry in std::fs::read_dir(demo).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        let folder = if name.contains("-m3-") { "test" } else { "learn" };
        sandbox.write(&format!("{folder}/{name}"), std::fs::read(entry.path()).unwrap());
    }
    assert_eq!(sandbox.rows("predict train learn --name-word boulanger -o m").len(), 2);
    let rows = sandbox.rows("predict eval m test");
    assert_eq!([figure(&rows, "graph", "top1"), figure(&rows, "chance", "top1")], [1.0, 0.25]);
    let run = Run::of(sandbox.command().args(["predict", "show", "m", "--leaf", "boulanger"]));
    assert_eq!(run.stdout, "units\tfirst\tlast\tsentences\tshare\n8\t2\t4\t2\t1.0\n");
}
