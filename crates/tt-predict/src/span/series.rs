//! One measure along the units of an utterance.

/// A measure per unit, NaN where it is missing.
#[derive(Debug, Clone)]
pub(super) struct Series(pub Vec<f32>);

impl Series {
    /// The value `offset` units after unit `unit`; NaN outside the utterance.
    pub fn at(&self, unit: usize, offset: isize) -> f32 {
        self.0.get(unit.wrapping_add_signed(offset)).copied().unwrap_or(f32::NAN)
    }

    pub fn mean(&self) -> f32 {
        mean(self.0.iter().copied())
    }

    /// How far a unit stands above the mean of the units within `reach` of it.
    pub fn salience(&self, unit: usize, offset: isize, reach: isize) -> f32 {
        let others = (-reach..=reach).filter(|&step| step != 0);
        self.at(unit, offset) - mean(others.map(|step| self.at(unit, offset + step)))
    }

    /// Draws a straight line across each run of missing values, and carries the outermost values to the ends.
    fn bridged(mut self) -> Self {
        let known: Vec<usize> = (0..self.0.len()).filter(|&at| !self.0[at].is_nan()).collect();
        let (Some(&first), Some(&last)) = (known.first(), known.last()) else { return self };
        let values = &mut self.0;
        for &[from, to] in known.array_windows() {
            let slope = (values[to] - values[from]) / (to - from) as f32;
            (from + 1..to).for_each(|at| values[at] = values[from] + slope * (at - from) as f32);
        }
        (0..first)
            .chain(last..values.len())
            .for_each(|at| values[at] = values[at.clamp(first, last)]);
        self
    }

    /// Fills the gaps of a contour: a straight line, and off it by as much as the unit's double is off its own.
    pub fn contour(self, doubles: &[Option<usize>]) -> Self {
        self.filled(doubles, |line, at, double| line.at(at, 0) + line.salience(double, 0, 1))
    }

    /// Fills the gaps of a measure that lies within the unit, with the value of its double.
    pub fn borrowed(self, doubles: &[Option<usize>]) -> Self {
        self.filled(doubles, |line, _, double| line.at(double, 0))
    }

    fn filled(
        mut self,
        doubles: &[Option<usize>],
        fill: impl Fn(&Self, usize, usize) -> f32,
    ) -> Self {
        let line = self.clone().bridged();
        for (at, value) in self.0.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
            *value = doubles[at].map_or(line.0[at], |double| fill(&line, at, double));
        }
        self
    }

    pub fn centred(&self) -> Self {
        let mean = self.mean();
        Self(self.0.iter().map(|value| value - mean).collect())
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
