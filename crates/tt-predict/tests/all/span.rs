use std::collections::HashSet;
use std::sync::LazyLock;

use tt_predict::{
    Cue, Decoding, Example, InnerTiming, LONGEST_PIECE, LearnError, ParseError, Shape, SpanModel,
    SpanSettings, Structure, Unit, Utterance,
};
use tt_tree::tsi;

use crate::speech;

/// Over vowels, with up to three in a word.
static MODEL: LazyLock<SpanModel> = LazyLock::new(|| {
    SpanModel::train(&speech::corpus(500, 3, 1), &SpanSettings::default()).unwrap()
});

/// All trees over so many vowels, with at most three in a leaf.
fn all_shapes(vowels: usize) -> Vec<Shape> {
    fn nodes(vowels: usize) -> Vec<String> {
        let leaf = (vowels <= 3).then(|| format!("G(_,{vowels})"));
        rows(vowels).iter().map(|row| format!("G({row})")).chain(leaf).collect()
    }
    fn rows(vowels: usize) -> Vec<String> {
        let mut all = Vec::new();
        for size in 1..vowels {
            let rests = [nodes(vowels - size), rows(vowels - size)].concat();
            all.extend(
                nodes(size)
                    .iter()
                    .flat_map(|first| rests.iter().map(move |rest| format!("{first}.{rest}"))),
            );
        }
        all
    }
    nodes(vowels).iter().map(|text| text.parse::<Structure>().unwrap().shape().unwrap()).collect()
}

#[test]
fn chart_and_decoder_equal_a_sum_over_all_trees() {
    let shapes = all_shapes(5);
    let shapes: Vec<&Shape> = shapes.iter().collect();
    let prior = MODEL.prior_probabilities(&shapes);
    assert!((prior.iter().sum::<f64>() - 1.0).abs() < 1e-5);
    for example in speech::corpus(20, 3, 2).iter().step_by(5) {
        let ratios = MODEL.log_ratios(&example.utterance, &shapes);
        let chances: Vec<f64> =
            prior.iter().zip(ratios).map(|(prior, ratio)| prior * ratio.unwrap().exp()).collect();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-5);

        let mut sorted = chances.clone();
        sorted.sort_by(|a, b| b.total_cmp(a));
        let parses = MODEL.parse(&example.utterance, 1000, Decoding::Likeliest).unwrap();
        assert_eq!(
            parses.iter().map(|parse| &parse.shape).collect::<HashSet<_>>(),
            shapes.iter().copied().collect()
        );
        assert_eq!(parses.len(), shapes.len());
        assert!(
            parses
                .iter()
                .zip(&sorted)
                .all(|(parse, chance)| (parse.log_probability - chance.ln()).abs() < 1e-4)
        );

        for node in parses.iter().take(20).flat_map(|parse| &parse.spans) {
            let has = |shape: &Shape| {
                if node.leaf { shape.leaves() } else { shape.groups() }.contains(&node.span)
            };
            let total: f64 = shapes
                .iter()
                .zip(&chances)
                .filter(|(shape, _)| has(shape))
                .map(|(_, chance)| chance)
                .sum();
            assert!((node.probability - total).abs() < 1e-5);
        }
        let best = parses.iter().map(|parse| parse.expected_similarity).fold(0.0, f64::max);
        let expected = MODEL.parse(&example.utterance, 5, Decoding::Expected).unwrap();
        assert!((expected[0].expected_similarity - best).abs() < 1e-9);
        assert!(
            expected.is_sorted_by(|a, b| a.expected_similarity >= b.expected_similarity - 1e-9)
        );
    }
}

#[test]
fn the_cue_that_carries_the_tree_beats_position_and_noise_does_not() {
    let (train, test) = (speech::corpus(500, 1, 3), speech::corpus(200, 1, 4));
    let mean_tsi = |model: &SpanModel| {
        let score = |example: &Example| {
            let best = &model.parse(&example.utterance, 1, Decoding::Expected).unwrap()[0];
            tsi(&best.shape.tree(), &example.structure.shape().unwrap().tree()).unwrap()
        };
        test.iter().map(score).sum::<f64>() / test.len() as f64
    };
    let model = |cue| {
        SpanModel::train(&train, &SpanSettings { cues: vec![cue], ..SpanSettings::default() })
            .unwrap()
    };
    let (pitch, intensity) = (model(Cue::Pitch), model(Cue::Intensity));
    let blind = mean_tsi(&pitch.position_only());
    assert!(mean_tsi(&pitch) > blind + 0.2);
    assert!(mean_tsi(&intensity) < blind + 0.03);
    assert_eq!(model(Cue::Pauses), pitch.position_only());
}

#[test]
fn which_measures_are_missing_is_not_learned() {
    // Flat prosody, in which only the gaps in the intensity mark the ends of words.
    let mut examples = speech::corpus(200, 3, 5);
    for example in &mut examples {
        let ends: Vec<usize> =
            example.structure.shape().unwrap().leaves().iter().map(|leaf| leaf.end).collect();
        for (end, unit) in (1..).zip(&mut example.utterance.units) {
            *unit = Unit {
                intensity: (end == 1 || !ends.contains(&end)).then_some(60.0),
                ..Unit::lasting(0.1)
            };
        }
    }
    let model = SpanModel::train(&examples, &SpanSettings::default()).unwrap();
    let parse = |at: usize| model.parse(&examples[at].utterance, 1, Decoding::Expected).unwrap();
    assert!((5..50).step_by(5).all(|at| parse(at) == parse(0)));
}

/// The mean logarithm of how much likelier the prosody makes the true tree.
fn gain(model: &SpanModel, examples: &[Example]) -> f64 {
    let own = |example: &Example| {
        model.log_ratios(&example.utterance, &[&example.structure.shape().unwrap()])[0].unwrap()
    };
    examples.iter().map(own).sum::<f64>() / examples.len() as f64
}

/// Settings that train in a moment.
fn quick(cues: &[Cue]) -> SpanSettings {
    let mut settings = SpanSettings { cues: cues.to_vec(), ..SpanSettings::default() };
    settings.networks.count = 1;
    settings
}

#[test]
fn gaps_in_a_noisy_measure_cannot_be_spotted() {
    // Intensity is noise, so all that it can tell is where it was filled in: on the second vowel of each word.
    let gain = |gap: fn(Option<f64>) -> Option<f64>| {
        let mut examples = speech::corpus(1200, 3, 8);
        for Example { structure, utterance, .. } in &mut examples {
            for leaf in structure.shape().unwrap().leaves().iter().filter(|leaf| leaf.len() > 1) {
                let unit = &mut utterance.units[leaf.start + 1];
                unit.intensity = gap(unit.intensity);
            }
        }
        let (train, test) = examples.split_at(900);
        gain(&SpanModel::train(train, &quick(&[Cue::Intensity])).unwrap(), test)
    };
    let [none, hidden, shown] = [gain(|level| level), gain(|_| None), gain(|_| Some(60.0))];
    assert!(hidden - none < (shown - none) / 4.0, "{none}, {hidden} and {shown}");
}

#[test]
fn timing_within_words_is_learned_and_can_be_done_without() {
    // All words last as long, but one that ends a group has a long last phone.
    let mut examples = speech::corpus(400, 1, 9);
    for example in &mut examples {
        let shape = example.structure.shape().unwrap();
        for (end, unit) in (1..).zip(&mut example.utterance.units) {
            let last = if shape.groups().iter().any(|group| group.end == end) { 0.2 } else { 0.1 };
            *unit = Unit { phones: InnerTiming::of(&[0.3 - last, last]), ..Unit::lasting(0.3) };
        }
    }
    let (train, test) = examples.split_at_mut(300);
    let model = SpanModel::train(&*train, &quick(&Cue::ALL)).unwrap();
    assert_eq!(model.cues(), [Cue::Duration, Cue::PhoneTiming]);
    assert!(gain(&model, test) > 1.0);
    assert!(SpanModel::train(&*train, &quick(&[Cue::PhoneTiming])).unwrap().cues().is_empty());
    test.iter_mut()
        .flat_map(|example| &mut example.utterance.units)
        .for_each(|unit| unit.phones = None);
    assert!(gain(&model, test).abs() < 0.3);
}

#[test]
fn a_measure_that_training_lacked_changes_nothing() {
    let example = &speech::corpus(5, 3, 7)[4];
    let louder = |unit: &Unit| Unit {
        peak_intensity: unit.intensity.map(|level| 1.1 * level),
        f0_change: Some(3.0),
        ..*unit
    };
    let more: Vec<Unit> = example.utterance.units.iter().map(louder).collect();
    assert_eq!(MODEL.best(&more.into()), MODEL.best(&example.utterance));
}

#[test]
fn the_networks_add_to_the_forests_on_any_number_of_threads() {
    let (train, test) = (speech::corpus(200, 3, 10), speech::corpus(200, 3, 11));
    let on = |threads, settings: &SpanSettings| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| SpanModel::train(&train, settings))
    };
    let mut settings = quick(&Cue::ALL);
    let both = on(1, &settings).unwrap();
    assert_eq!(both, on(3, &settings).unwrap());
    settings.networks.count = 0;
    assert!(gain(&both, &test) > gain(&on(2, &settings).unwrap(), &test));
    settings.networks.learning_rate = f32::NAN;
    assert_eq!(on(1, &settings), Err(LearnError::Settings));
}

#[test]
fn a_network_whose_layers_do_not_fit_is_refused() {
    let mut stored = serde_json::to_value(&*MODEL).unwrap();
    stored["networks"][0].as_array_mut().unwrap().swap(0, 1);
    let error = serde_json::from_value::<SpanModel>(stored).unwrap_err();
    assert!(error.to_string().contains("do not fit together"));
}

#[test]
fn a_word_longer_than_any_learned_is_ranked_by_its_prosody() {
    let shapes =
        ["G(G(_,5).G(_,1))", "G(G(_,1).G(_,5))"].map(|text| text.parse::<Structure>().unwrap());
    let (rng, own) = (&mut tt_stats::rng(12, 0), shapes.each_ref().map(|s| s.shape().unwrap()));
    for (right, structure) in shapes.into_iter().enumerate() {
        let ratios = MODEL.log_ratios(&speech::speak(structure, 0, rng).utterance, &own.each_ref());
        assert!(ratios[right].unwrap() > ratios[1 - right].unwrap());
    }
    assert_eq!(MODEL.prior_probabilities(&own.each_ref()), [0.0; 2]);
}

#[test]
fn a_long_utterance_is_cut_at_its_longest_pauses() {
    let pause = |at: usize| {
        [(60, 0.5), (20, 0.1)]
            .iter()
            .find(|(every, _)| at.is_multiple_of(*every))
            .map_or(0.0, |p| p.1)
    };
    let units: Vec<Unit> =
        (1..=600).map(|at| Unit { pause_after: Some(pause(at)), ..Unit::lasting(0.1) }).collect();
    let mut examples = speech::corpus(40, 1, 6);
    examples[0].utterance.units[0].pause_after = Some(0.0);
    let model = SpanModel::train(&examples, &SpanSettings::default()).unwrap();
    let parses = model.parse(&units.into(), 3, Decoding::Expected).unwrap();
    assert_eq!((parses.len(), parses[0].pieces, parses[0].shape.units()), (1, 10, 600));
    let tree = parses[0].shape.tree();
    assert!((0..10).all(|piece| tree.contains(tt_tree::Span::new(60 * piece, 60 * piece + 60))));
    assert!(tree.spans().skip(1).all(|span| span.len() <= LONGEST_PIECE));
}

#[test]
fn odd_input_gets_a_tree_or_an_error() {
    assert_eq!(MODEL.parse(&Utterance::default(), 1, Decoding::Expected), Err(ParseError::Empty));
    assert_eq!(SpanModel::train(&[], &SpanSettings::default()), Err(LearnError::Empty));
    let odd = [0.0, -1.0, f64::NAN, f64::INFINITY, 1e300].map(|v| Unit {
        f0: Some(v),
        intensity: Some(v),
        ..Unit::timed(0.0, v)
    });
    for units in [&odd[..1], &odd, &[Unit::default(); 81]] {
        let best = &MODEL.parse(&units.to_vec().into(), 1, Decoding::Expected).unwrap()[0];
        assert!(
            best.shape.units() == units.len()
                && best.spans.iter().all(|node| (0.0..=1.0).contains(&node.probability))
        );
    }
}

#[test]
fn a_model_reads_back_and_tempo_and_register_change_nothing() {
    let stored: SpanModel = serde_json::from_str(&serde_json::to_string(&*MODEL).unwrap()).unwrap();
    assert_eq!(stored, *MODEL);
    let example = &speech::corpus(5, 3, 7)[4];
    let other = |unit: &Unit| Unit {
        duration: unit.duration.map(|d| 2.0 * d),
        f0: unit.f0.map(|f| 2.0 * f),
        ..*unit
    };
    let slower: Vec<Unit> = example.utterance.units.iter().map(other).collect();
    let best =
        |utterance| stored.parse(utterance, 1, Decoding::Expected).unwrap()[0].shape.structure();
    assert_eq!(best(&slower.into()), best(&example.utterance));
}
