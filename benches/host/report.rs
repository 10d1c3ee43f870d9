//! Figures. Each ratio's two sides are taken in turns, so that a busy moment weighs on both.

use std::time::Duration;

pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() * percent / 100).min(times.len() - 1)]
}

pub fn median(times: Vec<Duration>) -> Duration {
    percentile(times, 50)
}

pub fn ratio(measure: &str, time: Duration, against: Duration) {
    figure(measure, format!("{time:.1?} / {against:.1?} = {:.2}", time.div_duration_f64(against)));
}

pub fn figure(measure: &str, shown: impl std::fmt::Display) {
    println!("  {measure:<52} {shown}");
}
