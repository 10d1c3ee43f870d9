//! The plots of one character, as SVG.

use std::error::Error;

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::{Axis, Figures};
use super::report::Subject;
use crate::message::words;
use crate::world::Millis;

/// One for each version. The colour-blind can tell them apart; `sim.css` has the same two.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];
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

pub fn hp(subject: &Subject, axis: Axis) -> Drawn {
    let values = || subject.versions.iter().flatten().flat_map(|it| &it.hp).flat_map(|it| it.1);
    let (low, high) = (values().min().unwrap_or(0).min(0), values().max().unwrap_or(0).max(1));
    svg(|area| {
        let mut chart = along(area, axis, (low as f64, high as f64), "HP")?;
        let line = |figures: &Figures, rank: usize| {
            steps(axis, figures.hp.iter().map(|&(at, values)| (at, values[rank] as f64)))
        };
        for (figures, colour) in coloured(subject) {
            for (lower, upper, opacity) in [(0, 4, 0.12), (1, 3, 0.22)] {
                let mut outline = line(figures, lower);
                outline.extend(line(figures, upper).into_iter().rev());
                chart.draw_series([Polygon::new(outline, colour.mix(opacity))])?;
            }
        }
        for (figures, colour) in coloured(subject) {
            chart.draw_series(LineSeries::new(line(figures, 2), colour.stroke_width(2)))?;
        }
        Ok(())
    })
}

pub fn survival(subject: &Subject, axis: Axis) -> Drawn {
    svg(|area| {
        let mut chart = along(area, axis, (0.0, 100.0), "% of runs alive")?;
        for (figures, colour) in coloured(subject) {
            let line = steps(axis, figures.survival(axis));
            chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
        }
        Ok(())
    })
}

pub fn damage(subject: &Subject) -> Drawn {
    let sources: Vec<&String> = subject.sources().into_iter().take(BARS).collect();
    let means = subject.versions.iter().flatten().flat_map(|it| it.damage.values().copied());
    let (most, rows) = (means.fold(1.0, f64::max), sources.len().max(3) as f64);
    let thickness = 0.7 / subject.versions.len() as f64;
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
            for (place, (figures, colour)) in subject.versions.iter().zip(COLOURS).enumerate() {
                let mean = figures.as_ref().and_then(|it| it.damage.get(*source)).unwrap_or(&0.0);
                let top = top - place as f64 * thickness;
                let corners = [(0.0, top), (*mean, top - thickness)];
                chart.draw_series([Rectangle::new(corners, colour.filled())])?;
                let (x, y) = chart.backend_coord(&(*mean, top - thickness / 2.0));
                area.draw_text(&format!("{mean:.1}"), &text(HPos::Left), (x + 5, y))?;
            }
        }
        Ok(())
    })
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

/// The current version comes last, so that it lies on top.
fn coloured(subject: &Subject) -> impl Iterator<Item = (&Figures, RGBColor)> {
    let versions = subject.versions.iter().zip(COLOURS).rev();
    versions.filter_map(|(figures, colour)| Some((figures.as_ref()?, colour)))
}

/// An empty chart with the run's axis along its foot.
fn along<'a, 'b>(
    area: &'a Area<'b>,
    axis: Axis,
    (low, high): (f64, f64),
    label: &str,
) -> Drawn<ChartContext<'a, SVGBackend<'b>, Plane>> {
    let ((unit, name), padding) = (unit_of(axis), (high - low) * 0.03);
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(54)
        .build_cartesian_2d(
        0.0..axis.end as f64 / unit * OVERHANG,
        low - padding..high + padding,
    )?;
    mesh(&mut chart).x_desc(name).y_desc(label).draw()?;
    Ok(chart)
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
