import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deckpress, project, scratch } from "../support.js";
import {
  assertSame,
  assertUsable,
  click,
  csv,
  download,
  drawn,
  drop,
  goTo,
  launch,
  press,
  questions,
  SQUARE,
  saveAs,
  shows,
  site,
  textOf,
  view,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

test("the first download, which is all but the fonts and licences, is at most 8.5 MB", () => {
  const words = [
    "c",
    "--gzip",
    "--exclude=Noto*",
    "--exclude=licences",
    "--directory",
    project("target/web"),
    ".",
  ];
  const { length } = execFileSync("tar", words, { maxBuffer: Infinity });
  assert.ok(length <= 8_500_000, String(length));
});

test("a dropped workbook gives the command line's PDFs and bundle", async (t) => {
  const [{ page }, out] = [await site(t, browser), scratch(t)];
  const workbook = project("tests/cases/shapes/kahoot.xlsx");
  await shows(page, "Nothing leaves your browser.");
  await drop(page, "kahoot.xlsx", readFileSync(workbook));
  await drawn(page, "Front: ");
  await view(page, "Print");
  deckpress("build", workbook, "--out", out);
  assertSame(await download(page, "Download the cards"), join(out, "kahoot"));
  await view(page, "Share");
  assertSame(await download(page, "Bundle for apps"), join(out, "kahoot"));
  const labels = {
    xlsx: "Workbook",
    csv: "CSV",
    web: "Page to play",
    anki: "Anki",
    kahoot: "Kahoot",
    gift: "Moodle",
  };
  for (const [format, label] of Object.entries(labels)) {
    deckpress("export", workbook, "--to", format, "--out", out);
    const file = await download(page, label);
    // Anki's notes are named after the file's folder too.
    if (format !== "anki") assertSame(file, join(out, "kahoot"));
  }
  for (const label of ["The Game Crafter", "MakePlayingCards", "Images"])
    assert.match((await download(page, label)).name, /\.zip$/);

  await view(page, "Print");
  await page.locator("#paper").selectOption("letter");
  deckpress("box", workbook, "--paper", "letter", "--out", out);
  assertSame(await download(page, "A box for them"), join(out, "kahoot"));
  await page.getByRole("radio", { name: "Quiz night" }).check();
  deckpress("render", workbook, "--layout", "quiz", "--paper", "letter", "--out", out);
  assertSame(await download(page, "Download the host’s script"), join(out, "kahoot"));
  assertSame(await download(page, "Download the answer sheets"), join(out, "kahoot"));
});

test("a shipped game and a game's folder give the command line's cards and rulebook", async (t) => {
  const [{ page }, out] = [await site(t, browser), scratch(t)];
  deckpress("new", join(out, "mine"));
  deckpress("build", project("decks/close-enough"), join(out, "mine"), "--out", join(out, "made"));
  await click(page, "Its cards: Close Enough");
  await shows(page, "No problems");
  await view(page, "Print");
  assertSame(await download(page, "Download the cards"), join(out, "made/close-enough"));
  await view(page, "Rules");
  assertSame(await download(page, "Download the rulebook"), join(out, "made/close-enough"));

  await view(page, "Share");
  const archive = await download(page, "Bundle for apps");
  writeFileSync(join(out, archive.name), archive.bytes);
  execFileSync("python3", ["-m", "zipfile", "--extract", archive.name, "."], { cwd: out });
  const { look } = JSON.parse(readFileSync(join(out, "close-enough/close-enough.json"), "utf8"));
  assert.ok(Object.keys(look.pictures).length > 8);
  for (const name of ["close-enough.json", ...Object.values(look.pictures)]) {
    assertSame(
      { name, bytes: readFileSync(join(out, "close-enough", name)) },
      join(out, "made/close-enough"),
    );
  }

  await page.locator("#folder").setInputFiles(join(out, "mine"));
  await page.waitForFunction(() => document.title.startsWith("Mine"));
  await view(page, "Print");
  assertSame(await download(page, "Download the cards"), join(out, "made/mine"));
});

test("on a slow connection the page asks for no file until it can take one", async (t) => {
  const { page: first } = await site(t, browser);
  const context = await browser.newContext({ serviceWorkers: "block" });
  t.after(() => context.close());
  const page = await context.newPage();
  const held = new Promise((hold) => page.route("**/start.js", hold));
  const loaded = page.waitForEvent("load");
  await page.goto(first.url(), { waitUntil: "commit" });
  const script = await held;
  await shows(page, "Nothing leaves your browser.");
  assert.equal(await page.getByText("Drop a file here").isVisible(), false);
  await script.continue();
  await loaded;
  await drop(page, "early.csv", csv(questions(2)));
  await drawn(page, "box 2?");
});

test("pasted cells become cards", async (t) => {
  const { page } = await site(t, browser);
  await page.getByLabel("Or paste cells").fill("Frage\tAntwort\nWie heißt das, bitte?\tEin Straußenei\n");
  await page.getByRole("button", { name: "Make the cards" }).click();
  await drawn(page, "Front: Wie heißt das, bitte?");
  await drawn(page, "Ein Straußenei");
});

test("a sheet with other columns is asked about, and the answer is kept for the same file", async (t) => {
  const { page } = await site(t, browser);
  const workbook = readFileSync(project("tests/cases/shapes/rounds.xlsx"));
  await drop(page, "rounds.xlsx", workbook);
  await view(page, "Write");
  await click(page, "Leave this sheet out");
  await view(page, "Cards");
  await shows(page, "1 card");
  await click(page, "My decks");
  await drop(page, "rounds.xlsx", workbook);
  await view(page, "Write");
  await page.locator("#sheets .left_off").click();
  await click(page, "Read it");
  await view(page, "Cards");
  await shows(page, "2 cards");
});

test("cards written from nothing are there after Back, a reload and the loss of the network, until they are forgotten", async (t) => {
  const { page, server } = await site(t, browser);
  await page.locator(".loaded").waitFor();
  await assertUsable(page, "the start");
  await click(page, "From nothing");
  await page.getByRole("textbox", { name: "Question, new row" }).and(page.locator(":focus")).waitFor();
  await press(
    page,
    " Who wrote Emma?",
    "Tab",
    " Austen",
    "Enter",
    " Where is Lima?",
    "Tab",
    " Peru",
    "Enter",
  );
  await shows(page, "Saved in this browser");
  await view(page, "Look");
  await page.getByRole("radio", { name: "Party" }).check();
  await page.goBack();
  await page.goBack();
  await page.getByRole("heading", { name: "Your decks" }).waitFor();
  await assertUsable(page, "the kept decks");

  await page.evaluate(() => navigator.serviceWorker.ready);
  server.kill();
  await page.reload();
  await click(page, "my-cards.csv");
  await drawn(page, "Back: Peru");
  await view(page, "Share");
  const [folder, { name, bytes }] = [scratch(t), await download(page, "Game’s folder")];
  writeFileSync(join(folder, name), bytes);
  execFileSync("python3", ["-m", "zipfile", "--extract", name, "."], { cwd: folder });
  assert.match(readFileSync(join(folder, "my-cards/game.toml"), "utf8"), /^theme = "party"$/m);
  deckpress("render", join(folder, "my-cards"), "--out", join(folder, "made"));
  await view(page, "Print");
  assertSame(await download(page, "Download the cards"), join(folder, "made/my-cards"));

  await click(page, "My decks");
  page.on("dialog", (dialog) => dialog.accept());
  await click(page, "Forget my-cards.csv");
  await page.getByRole("heading", { name: "Your decks" }).waitFor({ state: "hidden" });
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

test("multiple choice can be written from nothing", async (t) => {
  const { page } = await site(t, browser);
  await click(page, "From nothing, with options");
  await page.locator("#editor:focus").waitFor();
  await press(
    page,
    " Which is a fruit?",
    ...["Leek", "Fig", "Kale", "Yam", "B"].flatMap((text) => ["Tab", ` ${text}`]),
    "Enter",
  );
  await view(page, "Cards");
  await drawn(page, "Back: Fig");
  await shows(page, "No problems");
});

test("neither another tab nor the same file dropped again takes away what was written", async (t) => {
  const { page } = await site(t, browser);
  const name = `${"long-".repeat(30)}.csv`;
  await drop(page, name, csv(questions(2)));
  await view(page, "Write");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await click(other, name);
  await view(other, "Write");
  await goTo(page, 1, 1);
  await press(page, " A hat", "Enter");
  await shows(page, "Saved in this browser");
  await goTo(other, 2, 1);
  await press(other, " A cat", "Enter");
  await other.locator("#grid").getByText("A hat").waitFor();

  await drop(page, name, csv(questions(3)));
  await shows(page, "3 cards");
  await assertUsable(page, "a long name");
  await click(page, "My decks");
  await page.getByRole("button", { name, exact: true }).nth(1).click();
  await drawn(page, "A hat");
});

test("what the first format of storage holds still opens", async (t) => {
  const { page } = await site(t, browser);
  await page.locator(".loaded").waitFor();
  await page.evaluate(async () => {
    const opening = indexedDB.open("deckpress");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const writing = opening.result.transaction("projects", "readwrite");
    const files = [["old.csv", new Blob(["Lima,Peru\n"])]];
    writing
      .objectStore("projects")
      .put({ format: 1, id: "1-2", name: "old.csv", files, isEdited: true, savedAt: 1 });
    await new Promise((written) => writing.addEventListener("complete", written));
    const sheets = {
      "": { skip: false, map: { question: "2", answer: "1" }, ignore: [], header: false, answer_is: null },
    };
    localStorage.setItem(
      "deckpress/1/games/1-2/73cb4b2d058b52ce",
      JSON.stringify({ look: { title: "Lands" }, sheets }),
    );
  });
  await page.reload();
  await click(page, "old.csv");
  await drawn(page, "Front: Peru");
  assert.match(await page.title(), /^Lands/);
});

test("a lost connection is not blamed on memory", async (t) => {
  const { page: first } = await site(t, browser);
  const context = await browser.newContext({ serviceWorkers: "block" });
  t.after(() => context.close());
  await context.route("**/worker.js", (route) => route.abort());
  const page = await context.newPage();
  await page.goto(first.url());
  await drop(page, "quiz.csv", csv(questions(2)));
  await page.getByRole("alert").getByText("Check your connection").waitFor();
});

test("a broken or outsized file gets its message, and the next file works", async (t) => {
  const [{ page }, huge] = [await site(t, browser), join(scratch(t), "huge.csv")];
  const problems = page.getByRole("region", { name: "Problems" });
  await drop(page, "cut.xlsx", readFileSync(project("tests/cases/workbook.xlsx")).subarray(0, 900));
  await problems.getByText("cut.xlsx").first().waitFor();
  await shows(page, "1 error");

  saveAs(huge, csv(questions(2)));
  truncateSync(huge, 900_000_000);
  await page.locator("#files").setInputFiles(huge);
  await problems.getByText("64 MB").first().waitFor();

  await drop(page, "good.csv", csv(questions(2)));
  await drawn(page, "box 2?");
  await shows(page, "No problems");
});

test("the site brings a font for another script, and only then", async (t) => {
  const { page } = await site(t, browser);
  /** @type {string[]} */
  const fonts = [];
  page.on("request", (request) => fonts.push(...(request.url().match(/Noto[A-Za-z]+/) ?? [])));
  await drop(page, "latin.csv", csv(questions(1)));
  await drawn(page, "box 1?");
  assert.deepEqual(fonts, []);
  await drop(page, "words.csv", csv(["ช้างมีกี่ขา,สี่,Odd", "りんごは何色？,赤 🍎,Even"]));
  await drawn(page, "りんご");
  await shows(page, "No problems");
  assert.deepEqual([...new Set(fonts)].sort(), ["NotoColorEmoji", "NotoSansCJK", "NotoSansThai"]);
  await view(page, "Print");
  assert.match(textOf((await download(page, "Download the cards")).bytes), /ขา.*赤/s);
});

test("a character that no font has is reported", async (t) => {
  const { page } = await site(t, browser);
  await drop(page, "odd.csv", csv(["What is \u{17000}?,Tangut,Odd"]));
  await page.getByRole("button", { name: "Add a font" }).waitFor();
  await shows(page, "1 error");
});

test("10,000 cards are checked off the page's thread, and can be searched", async (t) => {
  const { page } = await site(t, browser);
  await drop(page, "many.csv", csv(questions(10_000)));
  await shows(page, "1–48 of 10,000 cards");
  assert.ok(page.workers().some((worker) => worker.url().endsWith("/worker.js")));
  await page.getByLabel("Search").fill("box 9876");
  await drawn(page, "box 9876?");
});

test("a choice of columns lasts until the file gets names for them", async (t) => {
  const { page } = await site(t, browser);
  const rows = "Peru,Lima,Sol\nNorway,Oslo,Krone\n";
  await drop(page, "lands.csv", rows);
  await click(page, "The answer to Peru is Lima");
  await view(page, "Cards");
  await drawn(page, "Front: Norway");
  await drop(page, "lands.csv", `${rows}Japan,Tokyo,Yen\n`);
  await drawn(page, "Front: Japan");
  await drop(page, "lands.csv", `answer,question,note\n${rows}`);
  await drawn(page, "Front: Oslo");
  await shows(page, "2 cards");
});

test("a folder of pictures joins the open deck, and a stray GIF is no deck", async (t) => {
  const [{ page }, folder] = [await site(t, browser), join(scratch(t), "pics")];
  saveAs(join(folder, "shape.svg"), SQUARE);
  await drop(page, "round.csv", "question,answer,picture\nWhich shape is this?,A square,pics/shape.svg\n");
  await page.getByText("drop pictures, or their folder, on this page").first().waitFor();
  await drop(page, "stray.gif", "GIF89a");
  await page.locator("#folder").setInputFiles(folder);
  await shows(page, "No problems");
  await drawn(page, "Which shape");
});
