// Gives every answer to every kernel exercise, and to the quiz, to the page and to the coach, and
// expects the same feedback. It also prints how long the page has taken.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { openSite, read, run, storeFile, textsOf } = require('./site.cjs');

process.env.CLANG = 'clang-22'; // the browser's version, so that the compilers' messages agree

const inside = (folder) =>
    fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
        ? fs.readdirSync(folder).map((name) => `${folder}/${name}`)
        : [];

const STARTERS = inside('exercises')
    .flatMap(inside)
    .flatMap(inside)
    .filter((file) => /\/starter\.(cl|txt)$/.test(file));

function answersOf(starter) {
    const folder = path.dirname(starter);
    const solution = starter.replace('starter', 'solution');
    const files = [starter, solution, ...inside(`${folder}/right`), ...inside(`${folder}/wrong`)];
    const answers = files.map((file) => [file, read(file)]);
    if (folder.endsWith('_float_add')) {
        answers.push(
            ['pasted from a web page', `\uFEFF${read(solution).replaceAll(' ', '\u00A0')}`],
            [
                'with a letter to keep and a mark to hide',
                read(`${folder}/wrong/never_rereads.cl`).replace(/;$/gm, '; // é \u202E'),
            ],
            ['with a mistake of syntax', read(solution).replace(';', '')],
            ['with a warning', read(solution).replace('{', '{ 1 == 2;')],
            ['with another name', read(solution).replace('void float_add', 'void float_sum')],
            ['with an endless loop', read(solution).replace('{', '{ for (;;);')],
            ['that the simulator cannot run', read(solution).replace('{', '{ __asm__("nop");')],
        );
    }
    return answers;
}

function summarise(what, times) {
    const sorted = [...times].sort((a, b) => a - b).map((ms) => (ms / 1000).toFixed(2));
    console.log(
        `${what}: median ${sorted[times.length >> 1]} s, longest ${sorted.at(-1)} s, of ${times.length}`,
    );
}

test("the page gives the coach's feedback", async (t) => {
    const site = await openSite(process.argv[2] ?? 'chromium');
    t.after(site.close);
    fs.mkdirSync(`${site.folder}/answers`);
    const firstTimes = [];
    const laterTimes = [];

    for (const starter of STARTERS) {
        const folder = path.dirname(starter);
        const name = path.basename(folder).replace(/^\d+_/, '');
        const file = `answers/${name}${path.extname(starter)}`;
        const page = await site.open(`${folder}/index.html`);
        for (const [label, text] of answersOf(starter)) {
            await t.test(label, async () => {
                await storeFile(page, file, text);
                const start = performance.now();
                const feedback = await run(page);
                (label === starter ? firstTimes : laterTimes).push(performance.now() - start);

                fs.writeFileSync(`${site.folder}/${file}`, text);
                const coach = site.coach('check', name, '--file', file);
                // The page shows the pictures themselves, and has no --device to suggest.
                const said = coach.stdout + coach.stderr;
                assert.equal(
                    feedback,
                    said.replace(/^(Pictures:[^)]*\)|Plainer code[^.]*\.[^.]*\.)\n/m, ''),
                );
                assert.equal(
                    (await textsOf(page, '.feedback.passed')).length,
                    coach.status === 0 ? 1 : 0,
                );
                assert.equal(
                    (await textsOf(page, 'canvas')).length,
                    /^Pictures:/m.test(said) ? 3 : 0,
                );
            });
        }
        await page.close();
    }
    assert.ok(STARTERS.length > 40);
    assert.deepEqual(site.problems, []);
    assert.equal(site.requests.filter((name) => name.endsWith('.zip')).length, 1);
    summarise("A page's first check", firstTimes);
    summarise('Its later checks', laterTimes);
});
