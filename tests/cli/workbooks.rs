//! XLSX and ODS files, made here from their XML, and XLS files from their records.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub fn zipped<T: AsRef<[u8]>>(parts: &[(&str, T)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is a name and its cells, as (reference, text). `%` or `@` before a number makes it a percentage or a date.
/// A column with the text `Hidden` in it is hidden.
pub fn xlsx(sheets: &[(&str, &[(&str, &str)])]) -> Vec<u8> {
    let cell = |(at, text): &(&str, &str)| {
        let row = at.trim_start_matches(char::is_alphabetic);
        let style = ["%", "@"].iter().position(|mark| text.starts_with(mark)).map_or(0, |at| at + 1);
        match text.trim_start_matches(['%', '@']).parse::<f64>() {
            Ok(number) => format!(r#"<row r="{row}"><c r="{at}" s="{style}"><v>{number}</v></c></row>"#),
            Err(_) => format!(r#"<row r="{row}"><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>"#),
        }
    };
    let each = |line: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(at, (name, _))| line(at + 1, name)).collect::<String>()
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!(r#"<Relationships><Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#)),
        ("xl/workbook.xml".into(), format!(r#"<workbook xmlns:r="{kind}"><sheets>{}</sheets></workbook>"#, each(&|n, name| format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#)))),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{}</Relationships>", each(&|n, _| format!(r#"<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/sheet{n}.xml"/>"#)))),
        ("xl/styles.xml".into(), r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into()),
    ];
    for (at, (_, cells)) in sheets.iter().enumerate() {
        let rows: String = cells.iter().map(cell).collect();
        let hidden =
            cells.iter().filter(|(_, text)| *text == "Hidden").map(|(at, _)| at.as_bytes()[0] - b'A' + 1);
        let columns: String =
            hidden.map(|n| format!(r#"<cols><col min="{n}" max="{n}" hidden="1"/></cols>"#)).collect();
        parts.push((
            format!("xl/worksheets/sheet{}.xml", at + 1),
            format!("<worksheet>{columns}<sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zipped(&parts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

fn ods(rows: &str) -> Vec<u8> {
    let styles = r#"<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
        <style:style style:name="down"><style:text-properties style:text-position="-33% 58%"/></style:style>
        <style:style style:name="cut"><style:graphic-properties fo:clip="rect(0in, 0in, 0.04in, 0in)"/></style:style>
        <style:style style:name="tall"><style:table-row-properties style:row-height="3cm"/></style:style>"#;
    let content = format!(
        r#"<office:document-content>{styles}<office:body><office:spreadsheet><table:table table:name="Quiz">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    zipped(&[
        ("mimetype", &b"application/vnd.oasis.opendocument.spreadsheet"[..]),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
        ("Pictures/0.png", &png(0)),
        ("Pictures/1.png", &png(1)),
    ])
}

fn text_cell(text: &str) -> String {
    format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
}

const HEADER: [(&str, &str); 2] = [("B3", "Question"), ("C3", "Answer")];

#[test]
fn faults_name_their_sheet_row_and_cell() {
    let cells =
        [&HEADER[..], &[("B5", "How many days?"), ("C5", "366"), ("B6", "How many eggs?"), ("C6", "@45363")]]
            .concat();
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", xlsx(&[("Notes", &[("A1", "Read me")]), ("Round 1", &cells)]));
    let places: Vec<_> = sandbox
        .diagnostics("q.xlsx --for close-enough")
        .iter()
        .map(|one| json!([one["rule"], one["sheet"], one["line"], one["cell"]]))
        .collect();
    assert_eq!(
        places,
        [json!(["out-of-range", "Round 1", 5, "C5"]), json!(["spreadsheet-damage", "Round 1", 6, "C6"])]
    );
    sandbox.run("check q.xlsx --for close-enough").says("sheet Round 1, cell C5");
}

#[test]
fn sheets_with_the_same_columns_are_all_read() {
    let sheet = |question| [&HEADER[..], &[("B4", question), ("C4", "7")]].concat();
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", xlsx(&[("One", &sheet("Who?")), ("Two", &sheet("Why?"))]));
    let cards = sandbox.cards("q.xlsx");
    assert_eq!([&cards[0]["category"], &cards[1]["category"]], ["One", "Two"]);
    sandbox.run("new g --from q.xlsx").expect(0);
    assert_eq!(sandbox.cards("g"), cards);
    assert_eq!(sandbox.cards("q.xlsx --sheet two")[0]["question"], "Why?");
    sandbox.run("check q.xlsx --sheet Tow").expect(1).says("did you mean `Two`?");
}

#[test]
fn percentages_read_as_they_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", xlsx(&[("S", &[&HEADER[..], &[("B4", "How much?"), ("C4", "%0.07")]].concat())]));
    let percent = r#"<table:table-cell office:value-type="percentage" office:value="0.07"><text:p>7%</text:p></table:table-cell>"#;
    let empty = r#"<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#;
    let [question, answer, text] = ["question", "answer", "How much?"].map(text_cell);
    sandbox.write("q.ods", ods(&format!("{empty}<table:table-row>{question}{answer}</table:table-row><table:table-row>{text}{percent}</table:table-row>")));
    for file in ["q.xlsx", "q.ods"] {
        assert_eq!(sandbox.cards(file), [json!({ "question": "How much?", "answer": "7%" })], "{file}");
        assert_eq!(sandbox.findings(&format!("{file} --for close-enough")), ["not-a-number:4"], "{file}");
    }
}

#[test]
fn small_workbooks_that_would_fill_memory_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("far.xlsx", xlsx(&[("S", &[("A1", "question"), ("XFD1048576", "x")])]));
    let cell = r#"<table:table-cell table:number-columns-repeated="900" office:value-type="float" office:value="1"/>"#;
    sandbox.write(
        "repeats.ods",
        ods(&format!(r#"<table:table-row table:number-rows-repeated="100000">{cell}</table:table-row>"#)),
    );
    sandbox.write("packed.xlsx", zipped(&[("xl/workbook.xml", &" ".repeat(201 << 20))]));
    for file in ["far.xlsx", "repeats.ods", "packed.xlsx"] {
        assert_eq!(sandbox.findings(file), ["too-large:1"], "{file}");
    }
}

pub fn png(shade: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(2, 2, [shade].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn picture_name(shade: u8) -> String {
    use sha2::Digest;
    let hash: String =
        sha2::Sha256::digest(png(shade))[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("picture-{hash}.png")
}

fn links(targets: &[&str]) -> String {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
    let link = |(at, target)| format!(r#"<Relationship Id="r{at}" Type="{kind}" Target="{target}"/>"#);
    format!("<Relationships>{}</Relationships>", targets.iter().enumerate().map(link).collect::<String>())
}

/// An XLSX file with one sheet, whose XML this is, and any other parts.
pub fn one_sheet(sheet: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let sheet = format!("<worksheet>{sheet}</worksheet>");
    let root = links(&["xl/workbook.xml"]).replace("worksheet", "officeDocument");
    let (sheets, pictures) = (links(&["worksheets/s.xml"]), [png(0), png(1)]);
    let mut parts = std::collections::BTreeMap::from([
        ("_rels/.rels", root.as_bytes()),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="S" r:id="r0"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", sheets.as_bytes()),
        ("xl/worksheets/s.xml", sheet.as_bytes()),
        ("xl/media/0.png", &pictures[0]),
        ("xl/media/1.png", &pictures[1]),
        ("xl/media/2.gif", b"GIF89a"),
    ]);
    parts.extend(others.iter().map(|(name, text)| (*name, text.as_bytes())));
    zipped(&parts.into_iter().collect::<Vec<_>>())
}

/// A cell that starts with `<` is XML already.
pub fn xlsx_row(attributes: &str, cells: &[&str]) -> String {
    let cell = |text: &&str| match text.starts_with('<') {
        true => text.to_string(),
        false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!("<row {attributes}>{}</row>", cells.iter().map(cell).collect::<String>())
}

fn ods_row(attributes: &str, cells: &[&str]) -> String {
    let cell = |text: &&str| if text.starts_with('<') { text.to_string() } else { text_cell(text) };
    format!("<table:table-row {attributes}>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
}

fn column(sandbox: &Sandbox, arguments: &str, field: &str) -> Vec<Value> {
    sandbox.cards(arguments).iter().map(|card| card[field].clone()).collect()
}

/// The cells at which a rule is reported.
fn cells_with(sandbox: &Sandbox, arguments: &str, rule: &str) -> Vec<Value> {
    let found = sandbox.diagnostics(arguments);
    found.iter().filter(|one| one["rule"] == rule).map(|one| one["cell"].clone()).collect()
}

#[test]
fn a_text_gets_the_look_and_a_numeric_field_the_value() {
    let styles = r##"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0\ &quot;m&quot;"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>"##;
    let rows = [
        ["question", "answer"],
        ["How high?", r#"<c s="1"><v>2962</v></c>"#],
        ["How far?", "<c><v>1.609</v></c>"],
    ];
    let rows = rows.map(|cells| xlsx_row("", &cells)).concat();
    let number = |value, look| {
        format!(
            r#"<table:table-cell office:value-type="float" office:value="{value}"><text:p>{look}</text:p></table:table-cell>"#
        )
    };
    let ods_of = |high, far| {
        let rows = [
            ["question", "answer"],
            ["How high?", &number("2962", high)],
            ["How far?", &number("1.609", far)],
        ];
        ods(&rows.map(|cells| ods_row("", &cells)).concat())
    };
    let sandbox = crate::rules::game("", "question = {}\nanswer = { type = \"decimal\" }", "");
    sandbox.write(
        "g/q.xlsx",
        one_sheet(&format!("<sheetData>{rows}</sheetData>"), &[("xl/styles.xml", styles)]),
    );
    sandbox.write("g/en.ods", ods_of("2,962 m", "1.609")).write("g/de.ods", ods_of("2.962 m", "1,609"));
    let mut source = "*.csv";
    for file in ["q.xlsx", "en.ods", "de.ods"] {
        sandbox.edit("g/game.toml", source, file);
        source = file;
        let values = column(&sandbox, "g", "answer");
        assert_eq!(
            values.iter().map(Value::as_f64).collect::<Vec<_>>(),
            [Some(2962.0), Some(1.609)],
            "{file}"
        );
        sandbox.write(file, sandbox.read(&format!("g/{file}")));
        assert_eq!(
            column(&sandbox, &format!("{file} --language de"), "answer"),
            ["2.962 m", "1,609"],
            "{file}"
        );
    }
}

#[test]
fn comments_and_shapes_are_not_a_cells_value() {
    let extras = "<office:annotation><text:p>Check this</text:p></office:annotation>\
        <draw:custom-shape><text:p>New!</text:p></draw:custom-shape>";
    let cell =
        |value, look| format!("<table:table-cell {value}>{extras}<text:p>{look}</text:p></table:table-cell>");
    let question = cell(r#"office:value-type="string""#, "Keys<text:s/>&amp; pedals?");
    let answer = cell(r#"office:value-type="float" office:value="88""#, "88");
    let sandbox = Sandbox::new();
    sandbox
        .write("q.ods", ods(&(ods_row("", &["question", "answer"]) + &ods_row("", &[&question, &answer]))));
    assert_eq!(sandbox.cards("q.ods"), [json!({ "question": "Keys & pedals?", "answer": "88" })]);
}

#[test]
fn raised_and_lowered_text_keeps_its_meaning() {
    let runs = |before, level, run, after| {
        format!(
            r#"<r><t>{before}</t></r><r><rPr><vertAlign val="{level}"/></rPr><t>{run}</t></r><r><t>{after}</t></r>"#
        )
    };
    let shared = format!(
        "<sst><si><t>question</t></si><si>{}</si></sst>",
        runs("Is 2", "superscript", "5", "_x0020_wet?")
    );
    let inline = format!(r#"<c t="inlineStr"><is>{}</is></c>"#, runs("H", "subscript", "2", "O"));
    let rows = xlsx_row("", &[r#"<c t="s"><v>0</v></c>"#, "answer"])
        + &xlsx_row("", &[r#"<c t="s"><v>1</v></c>"#, &inline]);
    let question = r#"Is 2<text:span text:style-name="up"><text:span text:style-name="bold">5</text:span></text:span> wet?"#;
    let answer = r#"H<text:span text:style-name="down">2</text:span>O"#;
    let sandbox = Sandbox::new();
    sandbox.write(
        "q.xlsx",
        one_sheet(&format!("<sheetData>{rows}</sheetData>"), &[("xl/sharedStrings.xml", &shared)]),
    );
    sandbox.write("q.ods", ods(&(ods_row("", &["question", "answer"]) + &ods_row("", &[question, answer]))));
    for file in ["q.xlsx", "q.ods"] {
        assert_eq!(sandbox.cards(file), [json!({ "question": "Is 2⁵ wet?", "answer": "H₂O" })], "{file}");
    }
}

#[test]
fn hidden_rows_and_columns_are_left_off_and_mentioned() {
    let rows =
        [["question", "answer"], ["Who?", "Ann"], ["Why?", "Fun"], ["Where?", "Here"], ["When?", "Now"]];
    let written = |row: fn(&str, &[&str]) -> String, hidden| {
        let marks = ["", hidden, hidden, "", hidden];
        marks.iter().zip(&rows).map(|(mark, cells)| row(mark, cells)).collect::<String>()
    };
    let sandbox = Sandbox::new();
    let columns = r#"<cols><col min="2" max="9" hidden="1"/></cols>"#;
    sandbox.write(
        "q.xlsx",
        one_sheet(&format!("{columns}<sheetData>{}</sheetData>", written(xlsx_row, r#"hidden="1""#)), &[]),
    );
    let columns = r#"<table:table-column/><table:table-column table:visibility="collapse" table:number-columns-repeated="8"/>"#;
    sandbox.write("q.ods", ods(&format!("{columns}{}", written(ods_row, r#"table:visibility="filter""#))));
    for file in ["q.xlsx", "q.ods"] {
        sandbox.run(&format!("check {file}")).expect(1).says("`answer` (hidden");
        let shown = format!("{file} --map answer=2");
        assert_eq!(sandbox.cards(&shown), [json!({ "question": "Where?", "answer": "Here" })], "{file}");
        assert_eq!(cells_with(&sandbox, &shown, "hidden-cells"), ["A2"], "{file}");
        sandbox.run(&format!("check {shown}")).expect(0).says("3 rows from here on are hidden");
    }
}

#[test]
fn formulas_with_no_saved_result_are_errors() {
    let rows = [
        xlsx_row("", &["question", "answer"]),
        xlsx_row("", &["Saved?", "<c><f>1-1</f><v>0</v></c>", r#"<c t="str"><f>""</f><v></v></c>"#]),
        xlsx_row("", &["Unsaved?", "<c><f>1+2</f><v/></c>"]),
        xlsx_row(r#"r="6""#, &["<c><f>A1</f></c>"]),
    ];
    let sheet = format!("<sheetData>{}</sheetData>", rows.concat());
    let scripted =
        r#"<workbook><sheets><sheet name="S" r:id="r0"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>"#;
    let sandbox = Sandbox::new();
    sandbox
        .write("q.xlsx", one_sheet(&sheet, &[]))
        .write("zeros.xlsx", one_sheet(&sheet, &[("xl/workbook.xml", scripted)]));
    let formula = r#"<table:table-cell table:formula="of:=1+2"/>"#;
    sandbox
        .write("q.ods", ods(&(ods_row("", &["question", "answer"]) + &ods_row("", &["Unsaved?", formula]))));
    assert_eq!(cells_with(&sandbox, "q.xlsx", "unsaved-formula"), ["B3", "A6"]);
    assert!(sandbox.findings("q.xlsx").contains(&"unsaved-formula:6".to_owned()));
    assert_eq!(cells_with(&sandbox, "zeros.xlsx", "unsaved-formula"), ["B2", "B3", "A6"]);
    assert_eq!(cells_with(&sandbox, "q.ods", "unsaved-formula"), ["B2"]);
}

/// Two cards in rows 60 points high, under pictures given as (row, column, points down, file).
pub fn with_floating(header: &[&str], pictures: &[(u32, u32, u32, u32)]) -> Vec<u8> {
    let anchor = |(row, column, down, file): &(u32, u32, u32, u32)| {
        let from = format!(
            "<xdr:col>{column}</xdr:col><xdr:row>{row}</xdr:row><xdr:rowOff>{}</xdr:rowOff>",
            down * 12_700
        );
        let picture = format!(r#"<xdr:pic><a:blip r:embed="r{file}"/><a:ext cx="1" cy="1"/></xdr:pic>"#);
        format!(
            r#"<xdr:oneCellAnchor><xdr:from>{from}</xdr:from><xdr:ext cx="508000" cy="508000"/>{picture}</xdr:oneCellAnchor>"#
        )
    };
    let rows = [header, &["Whose flag is this?"], &["Whose face is this?"]]
        .map(|cells| xlsx_row(r#"ht="60""#, cells));
    one_sheet(
        &format!(r#"<sheetData>{}</sheetData><drawing r:id="r0"/>"#, rows.concat()),
        &[
            ("xl/worksheets/_rels/s.xml.rels", &links(&["../drawings/d.xml"])),
            (
                "xl/drawings/d.xml",
                &format!("<xdr:wsDr>{}</xdr:wsDr>", pictures.iter().map(anchor).collect::<String>()),
            ),
            (
                "xl/drawings/_rels/d.xml.rels",
                &links(&["../media/0.png", "/xl/media/1.png", "../media/2.gif"]),
            ),
        ],
    )
}

/// A game that takes the pictures' names from a sheet's second column, as text.
fn picture_names(name: &str, workbook: Vec<u8>) -> (Sandbox, Vec<Value>) {
    let sandbox = crate::rules::game("", "question = {}\nshown = { type = 'image' }", "");
    let source = format!("{{ path = \"{name}\", map = {{ shown = 2 }} }}");
    sandbox.edit("g/game.toml", "\"*.csv\"", &source).write(&format!("g/{name}"), workbook);
    let names = column(&sandbox, "g --allow unread-picture", "shown");
    (sandbox, names)
}

#[test]
fn a_floating_picture_is_a_cell_of_the_row_that_holds_most_of_it() {
    let wanted = [picture_name(0), picture_name(1)];
    for (why, header, pictures) in [
        ("in their cells", &["question", "shown"][..], [(1, 1, 0, 0), (2, 1, 0, 1)]),
        ("starting in the row above", &["question", "shown"], [(0, 1, 50, 0), (1, 1, 55, 1)]),
        ("straying sideways", &["question", "shown"], [(1, 2, 0, 0), (2, 1, 0, 1)]),
    ] {
        assert_eq!(picture_names("q.xlsx", with_floating(header, &pictures)).1, wanted, "{why}");
    }
    let over_text = with_floating(&["question"], &[(1, 0, 0, 0), (2, 0, 0, 1)]);
    let arguments = "q.xlsx --map question=1 --map answer=1";
    let cards = Sandbox::new().write("q.xlsx", over_text).cards(arguments);
    assert_eq!([&cards[0]["picture"], &cards[1]["picture"]], [&wanted[0], &wanted[1]]);
    let crowded =
        with_floating(&["question", "shown"], &[(1, 4, 0, 1), (1, 1, 0, 0), (2, 1, 0, 1), (2, 3, 0, 2)]);
    let (sandbox, names) = picture_names("q.xlsx", crowded);
    assert_eq!(names, wanted);
    assert_eq!(cells_with(&sandbox, "g", "unread-picture"), ["E2", "D3"]);
}

#[test]
fn embedded_pictures_are_written_beside_the_bundle() {
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", with_floating(&["question"], &[(1, 0, 0, 0), (2, 0, 0, 1)]));
    for (out, command) in [("a", "build"), ("b", "export --to json"), ("c", "export --to json --images")] {
        let arguments = format!("{command} q.xlsx --map question=1 --map answer=1 --out {out}");
        sandbox.run(&arguments).expect(0).says("with 2 pictures beside it");
        let bundle = sandbox.files(out).into_iter().find(|name| name.ends_with("q.json")).unwrap();
        let files: Value = serde_json::from_str(&sandbox.text(&format!("{out}/{bundle}"))).unwrap();
        for shade in [0, 1] {
            let file = files["look"]["pictures"][picture_name(shade)].as_str().unwrap();
            let copy = sandbox.read(&format!("{out}/{}", bundle.replace("q.json", file)));
            assert!(
                image::load_from_memory(&copy).unwrap() == image::load_from_memory(&png(shade)).unwrap(),
                "{command}"
            );
        }
    }
}

#[test]
fn pictures_in_cells_and_in_ods_frames_are_cells() {
    let wanted = [picture_name(0), picture_name(1)];
    let cell = |vm| format!(r#"<c t="e" vm="{vm}"><v>#VALUE!</v></c>"#);
    let rows = [["question", "shown"], ["Whose flag?", &cell(2)], ["Whose face?", &cell(1)]]
        .map(|cells| xlsx_row("", &cells));
    let metadata = r#"<metadata><futureMetadata name="XLRICHVALUE"><bk><xlrd:rvb i="0"/></bk><bk><xlrd:rvb i="1"/></bk></futureMetadata>
        <valueMetadata><bk><rc t="1" v="1"/></bk><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>"#;
    let parts = [
        ("xl/metadata.xml", metadata),
        (
            "xl/richData/rdrichvaluestructure.xml",
            r#"<all><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></all>"#,
        ),
        (
            "xl/richData/rdrichvalue.xml",
            r#"<all><rv s="0"><v>5</v><v>0</v></rv><rv s="0"><v>5</v><v>1</v></rv></all>"#,
        ),
        ("xl/richData/richValueRel.xml", r#"<all><rel r:id="r0"/><rel r:id="r1"/></all>"#),
        ("xl/richData/_rels/richValueRel.xml.rels", &links(&["../media/0.png", "../media/1.png"])),
    ];
    assert_eq!(
        picture_names("q.xlsx", one_sheet(&format!("<sheetData>{}</sheetData>", rows.concat()), &parts)).1,
        wanted
    );

    let frame = |file, x, y| {
        format!(
            r#"<draw:frame svg:x="{x}" svg:y="{y}" svg:width="1cm" svg:height="2cm"><draw:image xlink:href="Pictures/{file}.png"><text:p>Alt</text:p></draw:image></draw:frame>"#
        )
    };
    let anchored = format!("<table:table-cell>{}</table:table-cell>", frame(0, "0cm", "1mm"));
    let rows = [&["question", "shown"][..], &["Whose flag?", &anchored], &["Whose face?"]];
    let rows = rows.map(|cells| ods_row(r#"table:style-name="tall""#, cells)).concat();
    let floating = frame(1, "2cm", "5.5cm");
    assert_eq!(
        picture_names("q.ods", ods(&format!("<table:shapes>{floating}</table:shapes>{rows}"))).1,
        wanted
    );
}

fn compound(name: &str, stream: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(name).unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn record(kind: u16, data: &[&[u8]]) -> Vec<u8> {
    [words(&[kind, data.concat().len() as u16]), data.concat()].concat()
}

/// From the records that the workbook shares, and those of its one sheet.
fn xls(shared: &[Vec<u8>], sheet: &[Vec<u8>]) -> Vec<u8> {
    let (start, end) = (|kind| record(0x809, &[&words(&[0x600, kind])]), record(0xa, &[]));
    let name = |at: usize| record(0x85, &[&(at as u32).to_le_bytes(), b"\0\0\x01\0S"]);
    let head = |at| [start(5), shared.concat(), name(at), end.clone()].concat();
    compound("Workbook", &[head(head(0).len()), start(0x10), sheet.concat(), end.clone()].concat())
}

fn shared_text(row: u16, column: u16, index: u16) -> Vec<u8> {
    record(0xfd, &[&words(&[row, column, 0, index, 0])])
}

#[test]
fn old_workbooks_have_their_formats_raised_text_and_hidden_rows() {
    let font = |level| record(0x31, &[&words(&[200, 0, 0, 400, level])]);
    let shared = [
        font(0),
        font(1),
        record(0x41e, &[&words(&[164, 6]), b"\0", b"0\" km\""]),
        record(0xe0, &[&words(&[0, 0])]),
        record(0xe0, &[&words(&[0, 164])]),
        // The last string has two runs, and goes on in wide characters in the next record.
        record(0xfc, &[&words(&[3, 0, 3, 0]), b"\x08\0\0question\x06\0\0answer\x06\0\x08\x02\0Is "]),
        record(0x3c, &[b"\x012\x005\0?\0", &words(&[4, 1, 5, 0])]),
    ];
    let sheet = [
        record(0x208, &[&words(&[2, 0, 2, 300, 0, 0, 0x120, 0])]),
        shared_text(2, 0, 0),
        shared_text(0, 0, 0),
        shared_text(0, 1, 1),
        shared_text(1, 0, 2),
        record(0x203, &[&words(&[1, 1, 1]), &32f64.to_le_bytes()]),
        record(0x5d, &[&words(&[0x15, 18, 8])]),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("q.xls", xls(&shared, &sheet));
    assert_eq!(
        sandbox.cards("q.xls --allow unread-picture"),
        [json!({ "question": "Is 2⁵?", "answer": "32 km" })]
    );
    assert_eq!(sandbox.findings("q.xls"), ["unread-picture:1", "hidden-cells:3"]);
}

#[test]
fn small_old_workbooks_that_would_fill_memory_are_refused() {
    let long = record(0xfc, &[&words(&[1, 0, 1, 0, 8_000]), b"\0", &[b'x'; 8_000]]);
    let repeats: Vec<_> = (0..9_000).map(|row| shared_text(row, 0, 0)).collect();
    let corners = [shared_text(0, 0, 0), shared_text(65_535, 255, 0)];
    for sheet in [&repeats[..], &corners] {
        let workbook = xls(std::slice::from_ref(&long), sheet);
        assert_eq!(Sandbox::new().write("q.xls", workbook).findings("q.xls"), ["too-large:1"]);
    }
}

#[test]
fn documents_and_locked_files_are_named() {
    let manifest = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    for (bytes, help) in [
        (compound("WordDocument", b"text"), "save a copy as a Word document"),
        (zipped(&[("content.xml", "<office:body><office:text/></office:body>")]), "word-processor document"),
        (compound("EncryptedPackage", b"secret"), "save a copy that has none"),
        (xls(&[record(0x2f, &[&words(&[0])])], &[]), "protected by a password"),
        (
            zipped(&[("content.xml", "secret"), ("META-INF/manifest.xml", manifest)]),
            "protected by a password",
        ),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.write("q.xls", bytes).findings("q.xls"), ["file-type:1"]);
        sandbox.run("check q.xls").says(help);
    }
}

#[test]
fn a_picture_is_cropped_as_the_sheet_shows_it() {
    let rows = [["question", "answer"], ["Whose flag?", "Chad"]];
    let drawing = r#"<xdr:wsDr><xdr:oneCellAnchor><xdr:from><xdr:col>2</xdr:col><xdr:row>1</xdr:row></xdr:from>
        <xdr:ext cx="9" cy="9"/><xdr:pic><a:blip r:embed="r0"/><a:srcRect b="50000"/></xdr:pic></xdr:oneCellAnchor></xdr:wsDr>"#;
    let xlsx = one_sheet(
        &format!(
            r#"<sheetData>{}</sheetData><drawing r:id="r0"/>"#,
            rows.map(|row| xlsx_row("", &row)).concat()
        ),
        &[
            ("xl/worksheets/_rels/s.xml.rels", &links(&["../drawings/d.xml"])),
            ("xl/drawings/d.xml", drawing),
            ("xl/drawings/_rels/d.xml.rels", &links(&["../media/0.png"])),
        ],
    );
    let frame = r#"<table:table-cell><draw:frame draw:style-name="cut"><draw:image xlink:href="Pictures/0.png"/></draw:frame></table:table-cell>"#;
    let ods = ods(&(ods_row("", &rows[0]) + &ods_row("", &["Whose flag?", "Chad", frame])));
    let whole = image::load_from_memory(&png(0)).unwrap();
    for (name, workbook, height) in
        [("q.xlsx", xlsx, whole.height() / 2), ("q.ods", ods, whole.height().saturating_sub(4).max(1))]
    {
        let sandbox = Sandbox::new();
        sandbox.write(name, workbook).run(&format!("export {name}")).expect(0);
        let copy = sandbox.read(&format!("output/q/pictures/{}", sandbox.files("output/q/pictures")[0]));
        let copy = image::load_from_memory(&copy).unwrap();
        assert!(height < whole.height());
        assert_eq!((copy.width(), copy.height()), (whole.width(), height), "{name}");
    }
}

#[test]
fn an_old_workbook_with_a_far_cell_is_refused_before_it_is_spread_out() {
    let number = |row, column| record(0x203, &[&words(&[row, column, 0]), &1f64.to_le_bytes()]);
    let sandbox = Sandbox::new();
    sandbox.write("q.xls", xls(&[], &[number(0, 0), number(65_000, 250)]));
    assert_eq!(sandbox.findings("q.xls"), ["too-large:1"]);
}

#[test]
fn a_foreign_quiz_is_asked_for_its_language_before_a_number_is_spelt() {
    let sheet = |question, answer| {
        xlsx(&[("Quiz", &[("A1", "question"), ("B1", "answer"), ("A2", question), ("B2", answer)])])
    };
    let german = "Wie viele Kilometer hat ein Marathon?";
    let sandbox = Sandbox::new();
    sandbox.write("de.xlsx", sheet(german, "42.195"));
    assert_eq!(sandbox.findings("de.xlsx"), ["missing-language:2"]);
    sandbox.run("export de.xlsx --to json --skip-invalid").expect(1);
    assert_eq!(column(&sandbox, "de.xlsx --language de", "answer"), ["42,195"]);
    assert_eq!(column(&sandbox, "de.xlsx --allow missing-language", "answer"), ["42.195"]);

    sandbox.write("whole.xlsx", sheet(german, "42"));
    sandbox.write("en.xlsx", sheet("How many kilometres is a marathon?", "42.195"));
    let saved = r#"<table:table-cell office:value-type="float" office:value="42.195"><text:p>42,195</text:p></table:table-cell>"#;
    sandbox.write("de.ods", ods(&(ods_row("", &["question", "answer"]) + &ods_row("", &[german, saved]))));
    for (file, answer) in [("whole.xlsx", "42"), ("en.xlsx", "42.195"), ("de.ods", "42,195")] {
        assert_eq!(column(&sandbox, file, "answer"), [answer]);
    }
}
