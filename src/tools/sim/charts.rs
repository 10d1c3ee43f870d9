//! Plots, as SVG.

use std::collections::BTreeMap;
use std::error::Error;

use indexmap::IndexSet;
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::estimate::Estimate;
use super::figures::{Axis, Bands};
use super::knob::quantity;
use crate::message::words;
use crate::world::Millis;

/// The colour-blind can tell them apart. `sim.css` has the same.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 138, 100),
    RGBColor(180, 90, 140),
    RGBColor(90, 90, 90),
];
const INK: RGBColor = RGBColor(70, 78, 90);
const GRID: RGBColor = RGBColor(228, 231, 236);
const SIZE: (u32, u32) = (540, 320);
const FONT: (&str, u32) = ("sans-serif", 16);
const BARS: usize = 8;
/// Lines run a little past the end, so that their last values show too.
const OVERHANG: f64 = 1.01;

pub type Drawn<T = String> = Result<T, Box<dyn Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plane = Cartesian2d<RangedCoordf64, RangedCoordf64>;

/// Which of some lines are drawn: all, or as many as there are colours, evenly spread.
pub struct Palette(Vec<usize>);

impl Palette {
    pub fn of(lines: usize) -> Self {
        let drawn = lines.min(COLOURS.len());
        Palette((0..drawn).map(|colour| colour * (lines - 1) / (drawn - 1).max(1)).collect())
    }

    pub fn colour_of(&self, line: usize) -> Option<usize> {
        self.0.iter().position(|&drawn| drawn == line)
    }

    pub fn lines<'a, T, Line>(
        &self,
        all: &'a [T],
        line: impl Fn(&'a T) -> Option<Line>,
    ) -> Vec<(Line, RGBColor)> {
        let drawn = self.0.iter().zip(COLOURS);
        drawn.filter_map(|(&position, colour)| Some((line(&all[position])?, colour))).collect()
    }
}

/// The first line lies on top. More than two have no bands, which would hide each other.
pub fn bands(lines: &[(Bands, RGBColor)], axis: Axis, label: &str) -> Drawn {
    let values = lines.iter().flat_map(|(bands, _)| bands).flat_map(|(_, values)| *values);
    svg(|area| {
        let mut chart = along(area, axis, span(values), label)?;
        let line = |bands: &Bands, rank: usize| {
            steps(axis, bands.iter().map(|&(at, values)| (at, values[rank])))
        };
        for (bands, colour) in lines.iter().rev().filter(|_| lines.len() <= 2) {
            for (lower, upper, opacity) in [(0, 4, 0.12), (1, 3, 0.22)] {
                let mut outline = line(bands, lower);
                outline.extend(line(bands, upper).into_iter().rev());
                chart.draw_series([Polygon::new(outline, colour.mix(opacity))])?;
            }
        }
        for (bands, colour) in lines.iter().rev() {
            chart.draw_series(LineSeries::new(line(bands, 2), colour.stroke_width(2)))?;
        }
        Ok(())
    })
}

pub fn survival(lines: &[(Vec<(i64, f64)>, RGBColor)], axis: Axis) -> Drawn {
    svg(|area| {
        let mut chart = along(area, axis, (0.0, 100.0), "% of runs alive")?;
        for (alive, colour) in lines.iter().rev() {
            let line = steps(axis, alive.iter().copied());
            chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
        }
        Ok(())
    })
}

pub fn damage(sources: &[&str], versions: &[(&BTreeMap<&str, f64>, RGBColor)]) -> Drawn {
    let sources = &sources[..sources.len().min(BARS)];
    let (_, most) = span(versions.iter().flat_map(|(damage, _)| damage.values().copied()));
    let (rows, thickness) = (sources.len().max(3) as f64, 0.7 / versions.len() as f64);
    svg(|area| {
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .margin_left(160)
            .x_label_area_size(44)
            .build_cartesian_2d(0.0..most * 1.15, -rows..0.0)?;
        mesh(&mut chart).disable_y_mesh().disable_y_axis().x_desc("HP per run").draw()?;
        let text = |side| FONT.into_font().color(&INK).pos(Pos::new(side, VPos::Center));
        for (row, source) in sources.iter().enumerate() {
            let top = -(row as f64) - 0.15;
            let (x, y) = chart.backend_coord(&(0.0, top - 0.35));
            area.draw_text(&words::shorten(source, 22), &text(HPos::Right), (x - 8, y))?;
            for (place, (damage, colour)) in versions.iter().enumerate() {
                let mean = *damage.get(source).unwrap_or(&0.0);
                let top = top - place as f64 * thickness;
                let corners = [(0.0, top), (mean, top - thickness)];
                chart.draw_series([Rectangle::new(corners, colour.filled())])?;
                let (x, y) = chart.backend_coord(&(mean, top - thickness / 2.0));
                if versions.len() <= 2 {
                    area.draw_text(&format!("{mean:.1}"), &text(HPos::Left), (x + 5, y))?;
                }
            }
        }
        Ok(())
    })
}

/// A line's name, and its figure at each of a knob's values.
pub type Swept<'a> = (String, Vec<(&'a str, Estimate)>);

/// Numbers of one unit lie where they belong. Other values are spread evenly, in their order.
pub fn sweep(lines: &[(&Swept, RGBColor)], knob: &str) -> Drawn {
    let points = || lines.iter().flat_map(|((_, points), _)| points);
    let values: IndexSet<&str> = points().map(|(value, _)| *value).collect();
    let numbers = values.iter().map(|value| quantity(value).ok()).collect::<Option<Vec<_>>>();
    let numbers = numbers.filter(|all| all.iter().all(|(_, unit)| *unit == all[0].1));
    let x_of = |value: &str| {
        let position = values.get_index_of(value).unwrap_or(0);
        numbers.as_ref().map_or(position as f64, |numbers| numbers[position].0)
    };
    let x_label = |x: &f64| match &numbers {
        Some(numbers) => format!("{}{}", tick(x), numbers.first().map_or("", |it| it.1)),
        None if x.fract() == 0.0 => values.get_index(*x as usize).unwrap_or(&"").to_string(),
        None => String::new(),
    };
    let xs = || values.iter().map(|value| x_of(value));
    let (left, right) =
        (xs().reduce(f64::min).unwrap_or(0.0), xs().reduce(f64::max).unwrap_or(0.0));
    let (low, high) = span(points().flat_map(|(_, it)| [it.low, it.high]));
    let (beside, above) =
        (if left < right { (right - left) * 0.05 } else { 1.0 }, (high - low) * 0.04);
    let unit = if points().any(|(_, it)| it.is_share) { "%" } else { "" };
    svg(|area| {
        let mut chart = plane(area, (left - beside, right + beside), (low - above, high + above))?;
        mesh(&mut chart).x_label_formatter(&x_label).x_desc(knob).y_desc(unit).draw()?;
        for (row, ((name, points), colour)) in lines.iter().enumerate() {
            let mut points: Vec<_> = points.iter().map(|(value, it)| (x_of(value), it)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let means = points.iter().map(|(x, it)| (*x, it.mean));
            chart.draw_series(LineSeries::new(means, colour.stroke_width(2)))?;
            chart.draw_series(points.iter().map(|(x, it)| {
                ErrorBar::new_vertical(*x, it.low, it.mean, it.high, colour.filled(), 8)
            }))?;
            if lines.len() > 1 {
                area.draw_text(name, &FONT.into_font().color(colour), (76, 16 + 18 * row as i32))?;
            }
        }
        Ok(())
    })
}

/// From the lowest to the highest, with 0 among them.
fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) = values.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    (low, if low < high { high } else { 1.0 })
}

fn svg(draw: impl FnOnce(&Area) -> Drawn<()>) -> Drawn {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        draw(&area)?;
        area.present()?;
    }
    Ok(svg)
}

/// An empty chart with the run's axis along its foot.
fn along<'a, 'b>(
    area: &'a Area<'b>,
    axis: Axis,
    (low, high): (f64, f64),
    label: &str,
) -> Drawn<ChartContext<'a, SVGBackend<'b>, Plane>> {
    let ((unit, name), padding) = (unit_of(axis), (high - low) * 0.03);
    let width = axis.end as f64 / unit * OVERHANG;
    let mut chart = plane(area, (0.0, width), (low - padding, high + padding))?;
    mesh(&mut chart).x_desc(name).y_desc(label).draw()?;
    Ok(chart)
}

fn plane<'a, 'b>(
    area: &'a Area<'b>,
    (left, right): (f64, f64),
    (low, high): (f64, f64),
) -> Drawn<ChartContext<'a, SVGBackend<'b>, Plane>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).x_label_area_size(44).y_label_area_size(54);
    Ok(builder.build_cartesian_2d(left..right, low..high)?)
}

fn mesh<'a, 'b, 'c>(
    chart: &'c mut ChartContext<'a, SVGBackend<'b>, Plane>,
) -> MeshStyle<'a, 'c, RangedCoordf64, RangedCoordf64, SVGBackend<'b>> {
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GRID)
        .label_style(FONT.into_font().color(&INK))
        .x_labels(9)
        .y_labels(7)
        .x_label_formatter(&tick)
        .y_label_formatter(&tick);
    mesh
}

fn tick(value: &f64) -> String {
    crate::message::show_number(*value)
}

/// The largest unit of which the axis has at least three.
fn unit_of(axis: Axis) -> (f64, &'static str) {
    if !axis.is_time {
        return (1.0, "console lines");
    }
    let units = [(Millis::DAY, "days"), (Millis::HOUR, "hours"), (Millis::MINUTE, "minutes")];
    let unit = units.into_iter().find(|(unit, _)| axis.end >= 3 * unit.0);
    let (Millis(length), name) = unit.unwrap_or((Millis::SECOND, "seconds"));
    (length as f64, name)
}

/// Each value holds until the next one: nothing in a game changes by degrees.
fn steps(axis: Axis, points: impl IntoIterator<Item = (i64, f64)>) -> Vec<(f64, f64)> {
    let (unit, _) = unit_of(axis);
    let mut line = Vec::<(f64, f64)>::new();
    for (at, value) in points {
        let x = at as f64 / unit;
        match line.last() {
            Some(&(_, held)) if held == value => {}
            Some(&(_, held)) => line.extend([(x, held), (x, value)]),
            None => line.push((x, value)),
        }
    }
    line.extend(line.last().map(|&(_, held)| (axis.end as f64 / unit * OVERHANG, held)));
    line
}
