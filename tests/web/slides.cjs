// Checks one built deck of slides against its lesson, and prints what is wrong with it.
//     node slides.cjs DECK.html LESSON.md
// The deck's PDF lies beside it. tests/slides.bats calls this.
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const { pathToFileURL } = require('node:url');
const { launch } = require('./browser.cjs');

// In pixels, on a slide that is 1280 wide.
const SMALLEST_TYPE = 24;

// Runs in the page, and describes each slide.
function describeSlides() {
    const notes = [...document.querySelectorAll('.bespoke-marp-note')];
    return [...document.querySelectorAll('svg[data-marpit-svg] section')].map((slide, index) => {
        const frame = slide.getBoundingClientRect();
        const style = getComputedStyle(slide);
        const scale = frame.width / slide.offsetWidth;
        const right = frame.right - scale * parseFloat(style.paddingRight);
        const bottom = frame.bottom - scale * parseFloat(style.paddingBottom);
        const parts = [...slide.querySelectorAll('*')];
        return {
            isLaidOut: frame.width > 0,
            overflows: parts.some((part) => {
                const box = part.getBoundingClientRect();
                const isCut = part.scrollWidth > part.clientWidth + 1;
                return box.right > right + 1 || box.bottom > bottom + 1 || isCut;
            }),
            smallestType: Math.min(
                ...parts.map((part) => parseFloat(getComputedStyle(part).fontSize)),
            ),
            hasBrokenImage: [...slide.querySelectorAll('img')].some((img) => !img.naturalWidth),
            kind: slide.className,
            text: slide.textContent,
            notes: notes.find((note) => Number(note.dataset.index) === index)?.textContent ?? '',
        };
    });
}

// Returns the slides, and the addresses that the page asked for outside its folder.
async function openDeck(file) {
    const browser = await launch('chromium');
    try {
        const page = await browser.newPage();
        const folder = `${pathToFileURL(path.dirname(file))}/`;
        const outside = [];
        await page.setRequestInterception(true);
        page.on('request', (request) => {
            if (request.url().startsWith(folder) || request.url().startsWith('data:')) {
                request.continue();
            } else {
                outside.push(request.url());
                request.abort();
            }
        });
        await page.emulateMediaType('print'); // lays out all slides at once
        await page.goto(pathToFileURL(file).href);
        return { slides: await page.evaluate(describeSlides), outside };
    } finally {
        await browser.close();
    }
}

// Marp keeps the PDF's page objects in compressed object streams.
function countPages(file) {
    const streams = /\/Type \/ObjStm.*?stream\n(.*?)\nendstream/gs;
    const objects = [...fs.readFileSync(file, 'latin1').matchAll(streams)].map(([, bytes]) =>
        zlib.inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'),
    );
    return objects.join('\n').match(/\/Type \/Page\b/g)?.length ?? 0;
}

// Reduces Markdown, or a slide's text, to its words in lower case.
function words(text) {
    return ` ${text
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join(' ')} `;
}

// A lesson asks with "**Predict:** ...?", with "**Predict** ...,", and with the bold beginning of
// each experiment under "Try this".
function questionsOf(lesson) {
    const asking = /(?<=\*\*Predict:\*\*)[^?]+|\*\*Predict\*\*[^,.]+|(?<=^\*\*\d+\. ).+?(?=\*\*)/gm;
    return (lesson.match(asking) ?? []).map(words);
}

function* problemsOfSlide(slide, next) {
    if (!slide.isLaidOut) yield 'cannot be measured';
    if (slide.overflows) yield 'overflows its frame';
    if (slide.smallestType < SMALLEST_TYPE) yield 'has type that is too small';
    if (slide.hasBrokenImage) yield 'has an image that does not load';
    if (/listing \.\.\//.test(slide.notes)) yield "has a listing's marker in its notes";
    if (slide.kind === 'question' && next?.kind !== 'answer') yield 'has no answer after it';
}

async function* problemsOfDeck(file, lessonFile) {
    const { slides, outside } = await openDeck(file);
    for (const [index, slide] of slides.entries()) {
        for (const problem of problemsOfSlide(slide, slides[index + 1])) {
            yield `slide ${index + 1} ${problem}`;
        }
    }
    for (const address of outside) yield `a request leaves the folder: ${address}`;

    const pages = countPages(file.replace(/\.html$/, '.pdf'));
    if (pages !== slides.length) yield `the PDF has ${pages} pages for ${slides.length} slides`;

    const lesson = fs.readFileSync(lessonFile, 'utf8');
    const questions = questionsOf(lesson);
    if (questions.length === 0) yield 'the lesson has no question that this test recognises';
    for (const question of questions) {
        const asks = (slide) => slide.kind === 'question' && words(slide.text).includes(question);
        if (!slides.some(asks)) yield `no slide asks:${question}`;
    }
    for (const [, name] of lesson.matchAll(/^\| \[(\w+)\]\(\.\.\/exercises\//gm)) {
        if (!slides.at(-1).text.split(/\s+/).includes(name)) yield `the last slide lacks ${name}`;
    }
}

async function main([file, lessonFile]) {
    for await (const problem of problemsOfDeck(path.resolve(file), lessonFile)) {
        console.error(`${file}: ${problem}`);
        process.exitCode = 1;
    }
}

main(process.argv.slice(2));
