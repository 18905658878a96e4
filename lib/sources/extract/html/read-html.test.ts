import { expect, test } from "vitest";
import { readOriginal } from "../read-original";

const url = "http://wiki.test/a/";
const read = (html, encoding) =>
  readOriginal({ name: url, url, mediaType: "text/html", bytes: Buffer.from(html, encoding) });
const PROSE = `<p>${"The cache was tested for a week, under load, and latency fell. ".repeat(6)}</p>`.repeat(
  3,
);

test("an article loses its surroundings, and keeps its tables and short notes", async () => {
  const { text, ...details } = await read(`<title>Load test</title><meta name="author" content="A. Lee">
    <meta property="article:published_time" content="2024-03-05T10:00:00Z">
    <header><a href="/">Home</a></header><div class="cookie-banner">We use cookies</div>
    <article><h1>Load test</h1><p>In short: yes.</p><div>${PROSE}</div><div class="share">Share this</div>
    <section id="related-work">${"Others found the same. ".repeat(20)}</section>
    <div class="table-footer">n = 12</div><aside>Correction: it was 48%.</aside></article>
    <div class="sidebar"><table><tr><th>Run<th>ms<tr><td>A<td>12</table></div><footer>All rights reserved</footer>`);
  expect(details).toMatchObject({ title: "Load test", authors: ["A. Lee"], published: "2024-03-05" });
  for (const kept of [
    "# Load test",
    "In short: yes.",
    "Correction: it was 48%.",
    "| A | 12 |",
    "Others found",
    "n = 12",
  ])
    expect(text).toContain(kept);
  expect(text).not.toMatch(/Home|cookies|Share|rights/);
});

test("a thread keeps its replies, and a manual its sections and notes, whatever their names", async () => {
  const { text } = await read(`<div role="main"><div>${PROSE}</div>
    <section id="cookies"><h2>Cookies</h2><p>A jar keeps them.</section>
    <section id="market-share"><h2>Share</h2><p>It was 12%.</section><aside>Since version 2.</aside></div>
    <div class="comments"><div class="comment"><p>It broke for us.</div></div>
    <div id="cookie-notice"><h2>Your privacy</h2><button>Accept</button></div>`);
  for (const kept of ["A jar keeps them.", "It was 12%.", "Since version 2.", "It broke for us."])
    expect(text).toContain(kept);
  expect(text).not.toContain("privacy");
});

test.each([
  ["10<sup>–3</sup> in 2020<sup>1,2</sup>, the 1<sup>st</sup><sup>[4]</sup>", "10⁻³ in 2020¹,², the 1st[4]"],
  [
    '<span class="katex"><math><msup><mn>10</mn><mn>3</mn></msup><annotation>10^3</annotation></math><span>103</span></span>',
    "10^3",
  ],
  [
    '<span class="mwe-math-element"><span style="display: none"><math alttext="a/b"></math></span></span>',
    "a/b",
  ],
  ['<table><tr><th>Backups<td><img alt="No"></table>', "| Backups | No |\n| --- | --- |"],
])("keeps the value of %s", async (html, text) => expect((await read(html)).text).toBe(`${text}\n`));

test("a page that is no article is kept whole, in its charset, with its links", async () => {
  const html = `<meta charset="windows-1251"><script>no()</script><nav><a href="/">Home</a></nav><h1>\xd2\xe5\xf1\xf2</h1>
    <ol start=3><li><a href="b">next</a><li><a href="javascript:no()">run</a></ol><p hidden>Unseen<footer>Call <s>5</s> 10<sup>3</sup>`;
  expect(await read(html, "latin1")).toMatchObject({
    text: "# Тест\n\n3. next\n4. run\n\nCall [struck out: 5] 10³\n",
    links: [
      { url: "http://wiki.test/", text: "Home" },
      { url: "http://wiki.test/a/b", text: "next" },
    ],
  });
});

test("a table inside a layout keeps its rows, with cells that span", async () => {
  const data =
    "<table><caption>Runs</caption><tr><th colspan=2>Run<th>ms<tr><td rowspan=2>A<td>x<br>y<td>1<tr><td>z|<td>2</table>";
  expect((await read(`<table><tr><td>Left<td>${data}</table>`)).text).toBe(
    "Left\n\nRuns\n\n| Run |  | ms |\n| --- | --- | --- |\n| A | x y | 1 |\n| A | z\\| | 2 |\n",
  );
});

test("text about markup stays text", async () =>
  expect(
    (await read("<p>&lt;img src=x&gt; &lt;!-- page 2 --&gt;<pre>```\n  &lt;!-- page 3 --&gt;</pre>")).text,
  ).toBe("\\<img src=x> <\\!-- page 2 -->\n\n````\n```\n  <\\!-- page 3 -->\n````\n"));
