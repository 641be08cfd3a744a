//! The geometry of finished pages, above all where pieces of several sizes share one.

use std::sync::Arc;

use kurbo::{Affine, Line, PathSeg, Point, Rect, Shape};
use proptest::prelude::*;

use super::{CardCopy, Imposed, Plan, impose};
use crate::base::files::{FileSystem, Memory};
use crate::base::geometry::{Flip, MM};
use crate::canvas::display::{Color, Face, Mark, Page, Piece, Placement};
use crate::canvas::typeset::Fonts;
use crate::canvas::typeset::Typesetter;
use crate::model::manifest::{DeckSpec, Layout, Orientation, PrintSettings, Stock};
use crate::testing::seeded;

/// What rounding may add to a length.
const SLACK: f64 = 0.05;

fn plan(paper: &str, layout: Layout) -> Plan {
    Plan { layout, ..Plan::new(&PrintSettings::default(), paper.parse().unwrap()) }
}

/// Secret decks, since their backs run on furthest.
fn decks(pieces: &[(&str, usize)]) -> Vec<(DeckSpec, usize)> {
    let deck = |size| format!("id = '{size}'\nsize = '{size}'\nfront = 'f'\nsecret = true");
    pieces.iter().map(|&(size, count)| (toml::from_str(&deck(size)).unwrap(), count)).collect()
}

/// Each face is its own allocation, by which it is found again.
fn copies(decks: &[(DeckSpec, usize)]) -> Vec<CardCopy<'_>> {
    let face = || Face::from([Piece::art(Vec::new())]);
    let each = decks.iter().flat_map(|(deck, count)| std::iter::repeat_n(deck, *count));
    each.map(|deck| CardCopy { deck, front: face(), back: Some(face()) }).collect()
}

fn imposed(copies: &[CardCopy], plan: &Plan) -> Imposed {
    let fonts = Fonts::built_in(&FileSystem::new(Memory::default()), "en");
    impose("Game", copies.to_vec(), plan, &Typesetter::new(fonts, "en", Vec::new())).unwrap()
}

fn placements_of<'a>(face: &Face, pages: &'a [Page]) -> Vec<(usize, &'a Placement)> {
    let all =
        pages.iter().enumerate().flat_map(|(at, page)| page.placements.iter().map(move |one| (at, one)));
    all.filter(|(_, one)| Arc::ptr_eq(&one.face, face)).collect()
}

fn cut(copy: &CardCopy, placement: &Placement) -> Rect {
    placement.transform.transform_rect_bbox(copy.deck.size.size.to_rect())
}

fn inked(placement: &Placement) -> Option<Rect> {
    Some(placement.transform.transform_rect_bbox(placement.clip?.bounds))
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.inset(-SLACK).overlaps(other)
}

fn furniture(page: &Page) -> impl Iterator<Item = &Piece> {
    page.placements.iter().filter(|one| one.clip.is_none()).flat_map(|one| one.face.iter()).map(Arc::as_ref)
}

/// Ticks and parting lines.
fn cut_lines(page: &Page) -> Vec<Line> {
    let mut lines = Vec::new();
    for piece in furniture(page) {
        let Piece::Art(art) = piece else { continue };
        for mark in &art.marks {
            let Mark::Shape(shape) = mark else { continue };
            if shape.stroke.as_ref().is_some_and(|pen| pen.color == Color::BLACK && pen.dashes.is_empty()) {
                let straight = |segment| if let PathSeg::Line(line) = segment { Some(line) } else { None };
                lines.extend(shape.path.segments().filter_map(straight));
            }
        }
    }
    lines.retain(|line| line.length() > SLACK);
    lines
}

/// Where each word of the labels starts.
fn words(page: &Page) -> Vec<Point> {
    let mut starts = Vec::new();
    for piece in furniture(page) {
        let Piece::Text(text) = piece else { continue };
        starts.extend(
            text.placed_words().map(|word| text.transform * Point::new(word.x.into(), word.y.into())),
        );
    }
    starts
}

/// Cuts a page at its parting lines, and then each part from edge to edge along every tick on it.
fn assert_cuts_free_every_card(page: &Page, fronts: &[(&CardCopy, Rect)]) {
    let (partings, ticks): (Vec<Line>, Vec<Line>) =
        cut_lines(page).into_iter().partition(|line| line.length() > 5.0 * MM);
    let part = |y: f64| partings.iter().filter(|line| line.p0.y < y).count();
    for &(copy, card) in fronts {
        assert!(partings.iter().all(|line| line.p0.y < card.y0 || line.p0.y > card.y1));
        let (mut xs, mut ys) = (Vec::new(), Vec::new());
        for tick in ticks.iter().filter(|tick| part(tick.p0.y) == part(card.y0)) {
            if (tick.p0.x - tick.p1.x).abs() < SLACK { xs.push(tick.p0.x) } else { ys.push(tick.p0.y) }
        }
        for (cuts, low, high) in [(xs, card.x0, card.x1), (ys, card.y0, card.y1)] {
            assert!(cuts.iter().all(|&at| at < low + SLACK || at > high - SLACK), "a cut crosses {card:?}");
            let marks = |edge: f64| cuts.iter().filter(|at| (*at - edge).abs() < SLACK).count();
            assert!(copy.deck.size.round || marks(low).min(marks(high)) >= 2, "{card:?} lacks a mark");
        }
    }
}

/// Whichever way a card's strip is cut out, a mark is left on the strip for each cut across it.
fn assert_corners_are_marked(lines: &[Line], fronts: &[(&CardCopy, Rect)]) {
    for (_, card) in fronts.iter().filter(|(copy, _)| !copy.deck.size.round) {
        let inside = card.inset(-MM);
        let is_marked = |at: Point| lines.iter().any(|line| line.bounding_box().inset(SLACK).contains(at));
        for (x, near_x) in [(card.x0, inside.x0), (card.x1, inside.x1)] {
            for (y, near_y) in [(card.y0, inside.y0), (card.y1, inside.y1)] {
                assert!(is_marked(Point::new(x, near_y)) && is_marked(Point::new(near_x, y)), "{card:?}");
            }
        }
    }
}

fn assert_back_is_behind(copy: &CardCopy, imposed: &Imposed, plan: &Plan) {
    let (at, front) = placements_of(&copy.front, &imposed.pages)[0];
    let backs = placements_of(copy.back.as_ref().unwrap(), &imposed.pages);
    let expected_pages = match plan.layout {
        Layout::Fronts => vec![],
        Layout::Fold => vec![at],
        Layout::Manual => vec![at + imposed.sheets],
        _ => vec![at + 1],
    };
    assert_eq!(backs.iter().map(|(at, _)| *at).collect::<Vec<_>>(), expected_pages);
    let page = imposed.pages[at].size;
    let turns_sideways =
        plan.layout != Layout::Fold && (page.height > page.width) == (plan.flip == Flip::Long);
    let turned = Affine::new(match turns_sideways {
        true => [-1.0, 0.0, 0.0, 1.0, page.width, 0.0],
        false => [1.0, 0.0, 0.0, -1.0, 0.0, page.height],
    });
    // The top left of a front has the top right of its back behind it.
    let top_right = Point::new(copy.deck.size.size.width, 0.0);
    for (_, back) in backs {
        assert!((turned * back.transform * top_right).distance(front.transform * Point::ZERO) < SLACK);
    }
}

fn assert_prints_right(copies: &[CardCopy], plan: &Plan) -> Imposed {
    let imposed = imposed(copies, plan);
    let mut fronts = vec![Vec::new(); imposed.pages.len()];
    for copy in copies {
        let [(at, front)] = placements_of(&copy.front, &imposed.pages)[..] else {
            panic!("not printed once")
        };
        fronts[at].push((copy, cut(copy, front)));
        assert_back_is_behind(copy, &imposed, plan);
    }
    assert_eq!(fronts.iter().filter(|fronts| !fronts.is_empty()).count(), imposed.sheets);
    for (page, fronts) in imposed.pages.iter().zip(&fronts) {
        let printable = page.size.to_rect().inset(SLACK - plan.margin);
        let (lines, words) = (cut_lines(page), words(page));
        for ink in page.placements.iter().filter_map(inked) {
            assert!(printable.contains_rect(ink), "{ink:?} is in the margin");
        }
        for (at, &(_, card)) in fronts.iter().enumerate() {
            let bled = card.inset(plan.bleed);
            assert!(fronts[..at].iter().all(|(_, other)| !overlap(bled, other.inset(plan.bleed))));
        }
        for copy in copies {
            let sides = std::iter::once(&copy.front).chain(&copy.back);
            for (_, side) in sides.flat_map(|face| placements_of(face, std::slice::from_ref(page))) {
                let card = cut(copy, side);
                assert!(lines.iter().all(|line| !overlap(card, line.bounding_box())), "a mark on {card:?}");
                assert!(
                    words.iter().all(|word| !card.inset(plan.bleed).contains(*word)),
                    "a label on {card:?}"
                );
            }
        }
        assert!(lines.iter().all(|line| printable.contains_rect(line.bounding_box())), "a mark at the edge");
        if plan.stock.is_none() {
            assert_cuts_free_every_card(page, fronts);
            assert_corners_are_marked(&lines, fronts);
        }
    }
    imposed
}

fn sheets(pieces: &[(&str, usize)], paper: &str, layout: Layout) -> usize {
    assert_prints_right(&copies(&decks(pieces)), &plan(paper, layout)).sheets
}

#[test]
fn small_pieces_share_a_sheet_with_the_last_cards() {
    for paper in ["a4", "letter"] {
        for layout in [Layout::Duplex, Layout::Manual, Layout::Fronts] {
            assert_eq!(sheets(&[("poker", 12), ("38mm round", 8)], paper, layout), 2);
            assert_eq!(sheets(&[("poker", 3), ("mini", 4), ("38mm round", 4)], paper, layout), 1);
            assert_eq!(sheets(&[("poker", 9), ("38mm round", 8)], paper, layout), 2);
        }
        assert_eq!(sheets(&[("mini", 3), ("30x30mm", 5)], paper, Layout::Fold), 1);
    }
}

#[test]
fn a_sheet_is_shared_only_to_save_one() {
    let plan = Plan { orientation: Orientation::Portrait, ..plan("a4", Layout::Fronts) };
    let pieces_by_sheet = |minis| -> Vec<usize> {
        let pages = assert_prints_right(&copies(&decks(&[("poker", 3), ("mini", minis)])), &plan).pages;
        pages.iter().map(|page| page.placements.iter().filter_map(inked).count()).collect()
    };
    assert_eq!(pieces_by_sheet(16), [3, 16]);
    assert_eq!(pieces_by_sheet(17), [11, 9]);
}

#[test]
fn a_secret_back_shares_a_cut_only_with_its_like() {
    let neighbours = |second: &str, back: Color, paper: &str| {
        let mut decks = decks(&[("poker", 4)]);
        decks.push((toml::from_str(&format!("id = 'b'\nfront = 'f'\n{second}")).unwrap(), 2));
        let mut copies = copies(&decks);
        for (at, copy) in copies.iter_mut().enumerate() {
            let color = if at < 4 { Color::BLACK } else { back };
            copy.back =
                Some(Face::from([Piece::art(vec![Mark::filled(&Rect::new(0.0, 0.0, 9.0, 9.0), color)])]));
        }
        let pages = assert_prints_right(&copies, &plan(paper, Layout::Duplex)).pages;
        let place = |copy: &CardCopy| {
            placements_of(&copy.front, &pages)
                .into_iter()
                .map(|(at, one)| (at, cut(copy, one)))
                .next()
                .unwrap()
        };
        let meet = |(page, one): (usize, Rect), (other_page, other): (usize, Rect)| {
            page == other_page && one.inset(4.0 * MM).overlaps(other)
        };
        copies[..4].iter().any(|one| copies[4..].iter().any(|other| meet(place(one), place(other))))
    };
    for paper in ["a4", "letter"] {
        assert!(neighbours("secret = true", Color::BLACK, paper));
        assert!(!neighbours("secret = true", Color::WHITE, paper));
        assert!(!neighbours("secret = false", Color::WHITE, paper));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_stock_has_each_piece_on_a_card_and_its_back_behind_it(
        pieces in prop::collection::vec((prop::sample::select(vec!["poker", "mini landscape", "38mm round", "70mm round"]), 1usize..14), 1..4),
        card in prop::sample::select(vec!["85x54mm", "54x85mm", "50x50mm"]),
        (left, top, gap) in (5u8..30, 5u8..30, 0u8..6),
        layout in prop::sample::select(vec![Layout::Duplex, Layout::Manual, Layout::Fronts]),
        flip in prop::sample::select(vec![Flip::Long, Flip::Short]),
    ) {
        let measures = format!("card = '{card}'\nleft = {left}\ntop = {top}\ncolumn_gap = {gap}");
        let stock: Stock = toml::from_str(&format!("paper = 'a4'\ncolumns = 2\nrows = 3\n{measures}")).unwrap();
        let mut decks = decks(&pieces);
        for (deck, _) in &mut decks {
            deck.resize(stock.size_for(deck.size));
        }
        let (copies, size) = (copies(&decks), stock.card.size);
        let imposed = assert_prints_right(&copies, &Plan { flip, stock: Some(stock), ..plan("a4", layout) });
        for copy in &copies {
            let piece = cut(copy, placements_of(&copy.front, &imposed.pages)[0].1);
            let column = (piece.center().x - f64::from(left) * MM - size.width / 2.0) / (size.width + f64::from(gap) * MM);
            let row = (piece.center().y - f64::from(top) * MM - size.height / 2.0) / size.height;
            assert!([column, row].iter().all(|at| (at - at.round()).abs() < 1e-6));
            assert!(copy.deck.size.round || (piece.size() - size).to_vec2().hypot() < SLACK);
        }
    }

    #[test]
    fn any_mix_of_sizes_prints_and_cuts_right(
        pieces in prop::collection::vec(
            (prop::sample::select(vec!["poker", "mini", "bridge landscape", "38mm round", "25x20mm"]), 1usize..14),
            1..5,
        ),
        paper in prop::sample::select(vec!["a4", "letter", "a3"]),
        layout in prop::sample::select(vec![Layout::Duplex, Layout::Manual, Layout::Fold, Layout::Fronts]),
        flip in prop::sample::select(vec![Flip::Long, Flip::Short]),
        orientation in prop::sample::select(vec![Orientation::Auto, Orientation::Portrait, Orientation::Landscape]),
        bleed in 0u8..4,
        gap in 0u8..3,
    ) {
        let (bleed, gap) = (f64::from(bleed) * MM, f64::from(gap) * MM);
        assert_prints_right(&copies(&decks(&pieces)), &Plan { flip, orientation, bleed, gap, ..plan(paper, layout) });
    }
}
