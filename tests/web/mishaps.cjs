// What may go wrong round an editor: the network, the store, a second tab, and a zip.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { resolve } = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { strToU8, zipSync } = require('fflate');
const {
    editorText,
    openSite,
    press,
    read,
    run,
    storedFile,
    storeFile,
    textOf,
    textsOf,
    waitForFile,
    waitForText,
} = require('./site.cjs');

const FOLDER = 'exercises/day02/01_vector_add';
const PAGE = `${FOLDER}/index.html`;
const FILE = 'answers/vector_add.cl';
const STARTER = read(`${FOLDER}/starter.cl`);
const SOLUTION = read(`${FOLDER}/solution.cl`);

const statusOf = (page) => textOf(page, '[role=status]');

async function typeAtStart(page, text) {
    await page.focus('.cm-content');
    await page.keyboard.type(text);
}

function fillStore(page) {
    return page.evaluate(() => {
        for (let size = 1 << 23, count = 0; size >= 1; count++) {
            try {
                localStorage.setItem(`filler${count}`, 'x'.repeat(size));
            } catch {
                size >>= 1;
            }
        }
    });
}

async function load(page, zip) {
    await page.$eval('[role=status]', (status) => status.replaceChildren());
    await (await page.$('input[type=file]')).uploadFile(zip);
    await page.waitForFunction(
        () => !/^(Loading|$)/.test(document.querySelector('[role=status]').textContent),
    );
    return statusOf(page);
}

test('mishaps', async (t) => {
    const site = await openSite('chromium');
    t.after(site.close);

    // Each of these starts with an empty store.
    const visit = (name, address, check) =>
        t.test(name, async (t) => {
            const context = await site.browser.createBrowserContext({
                downloadBehavior: { policy: 'allow', downloadPath: site.folder },
            });
            t.after(() => context.close());
            site.intercept = undefined;
            await check(await site.open(address, context), context);
        });
    const answerWith = (ending, answer) => {
        site.intercept = (name, response) => name.endsWith(ending) && (answer(response) || true);
    };
    const makeZip = (files) => {
        const entries = Object.entries(files).map(([name, content]) => [
            name,
            typeof content === 'string' ? strToU8(content) : content,
        ]);
        fs.writeFileSync(`${site.folder}/made.zip`, zipSync(Object.fromEntries(entries)));
        return `${site.folder}/made.zip`;
    };

    await visit('a download that fails says so, and can be tried again', PAGE, async (page) => {
        const cutShort = (response) =>
            response.writeHead(200, { 'Content-Length': 99 }).write('PK', () => response.destroy());
        const failures = [
            ['worker.js', (response) => response.writeHead(404).end(), /could not be loaded/],
            ['.wasm', (response) => response.writeHead(404).end(), /could not be downloaded.*404/],
            ['.zip', (response) => response.writeHead(503).end(), /compiler could not be.*503/],
            ['.zip', (response) => response.end('<p>Log in to this network'), /compiler could not/],
            ['.zip', cutShort, /compiler could not be downloaded/],
        ];
        for (const [ending, answer, message] of failures) {
            answerWith(ending, answer);
            await run(page);
            assert.match(await statusOf(page), message);
        }
        site.intercept = undefined;
        assert.match(await run(page), /^vector_add: failed/);
    });

    await visit(
        'a download shows its progress, and it and a long check can be stopped',
        PAGE,
        async (page) => {
            answerWith('.zip', (response) =>
                response.writeHead(200, { 'Content-Length': 8e6 }).write(Buffer.alloc(2e6)),
            );
            await press(page, 'Check');
            await page.waitForFunction(() => document.querySelector('progress').value === 0.25);
            assert.match(await statusOf(page), /2 of 8 MB/);
            await press(page, 'Stop');
            await waitForText(page, '[role=status]', 'Stopped.');

            site.intercept = undefined;
            const doubling = Array.from(
                { length: 40 },
                (_, i) => `#define M${i + 1} M${i} M${i}\n`,
            );
            await storeFile(page, FILE, `#define M0\n${doubling.join('')}M40`);
            await press(page, 'Check');
            await waitForText(page, '[role=status]', 'Running');
            await press(page, 'Stop');
            await waitForText(page, '[role=status]', 'Stopped.');
            await storeFile(page, FILE, SOLUTION);
            assert.match(await run(page), /^vector_add: passed/);
        },
    );

    await visit('a check goes on if there is no room for the compiler', PAGE, async (page) => {
        const session = await page.createCDPSession();
        await session.send('Storage.overrideQuotaForOrigin', {
            origin: new URL(site.url).origin,
            quotaSize: 1000,
        });
        assert.match(await run(page), /^vector_add: failed/);
        assert.match(await textOf(page, '.warning'), /cannot store the compiler/);
    });

    await visit(
        'a full store is named, Reset then keeps the text, and the zip has it',
        PAGE,
        async (page) => {
            await fillStore(page);
            const comment = '// more than the last few bytes that are left ';
            await typeAtStart(page, comment);
            assert.match(await textOf(page, '[role=alert]'), /^Not saved.*full/);
            await press(page, 'Reset');
            assert.match(await statusOf(page), /^Not saved/);
            assert.equal(await editorText(page), comment + STARTER);
            await press(page, 'Download answers.zip');
            await waitForFile(`${site.folder}/answers.zip`);
            assert.equal(
                String(execFileSync('unzip', ['-p', `${site.folder}/answers.zip`, FILE])),
                comment + STARTER,
            );
            fs.rmSync(`${site.folder}/answers.zip`);

            await page.evaluate(() => localStorage.clear());
            await page.keyboard.type('!');
            assert.equal(await textOf(page, '[role=alert]'), '');
            assert.equal(await storedFile(page, FILE), `${comment}!${STARTER}`);
        },
    );

    await visit(
        "typing never overwrites another tab's work that it has not heard of",
        PAGE,
        async (page) => {
            await page.evaluate(
                (key) => localStorage.setItem(key, 'theirs'),
                `opencl-in-five-days/1/${FILE}`,
            );
            await typeAtStart(page, 'mine');
            assert.equal(await storedFile(page, FILE), `mine${STARTER}`);
            assert.equal(await storedFile(page, `${FILE}.1.bak`), 'theirs');
        },
    );

    await visit(
        "Undo in one tab keeps another's work, and so does clearing the store",
        PAGE,
        async (page, context) => {
            const other = await site.open(PAGE, context);
            await typeAtStart(other, 'theirs');
            await page.bringToFront();
            await waitForText(page, '.cm-line', 'theirs');
            await page.focus('.cm-content');
            await page.keyboard.down('Control');
            await page.keyboard.press('z');
            assert.equal(await editorText(page), `theirs${STARTER}`);

            await other.evaluate(() => localStorage.clear());
            await page.waitForFunction(() => localStorage.length > 0);
            assert.equal(await storedFile(page, FILE), `theirs${STARTER}`);
        },
    );

    await visit('no verdict passes for that of another text', PAGE, async (page) => {
        await storeFile(page, FILE, SOLUTION);
        await press(page, 'Check');
        await press(page, 'Reset');
        await waitForText(page, '[role=status]', 'Before your last change: vector_add: passed');
        await page.$$eval('.toolbar button', ([check, stop]) => {
            check.click();
            stop.click();
        });
        await waitForText(page, '[role=status]', 'Stopped.');
        assert.deepEqual(await textsOf(page, '.feedback'), []);
    });

    await visit('an empty answer, and one that is too large, are refused', PAGE, async (page) => {
        await storeFile(page, FILE, ' \n');
        assert.match(await run(page), /vector_add.cl: the file is empty/);
        await storeFile(page, FILE, '//\n'.repeat(400_000));
        assert.match(await run(page), /larger than 1 MiB/);
    });

    await visit(
        'a page that is opened as a file says how to serve it',
        pathToFileURL(resolve('build/site', PAGE)),
        async (page) => {
            await run(page);
            assert.match(await statusOf(page), /python3 -m http.server/);
        },
    );

    await visit(
        "the coach's folder loads with its progress, and classroom takes it back",
        'exercises/index.html',
        async (page) => {
            const answers = `${site.folder}/answers`;
            fs.mkdirSync(answers);
            fs.writeFileSync(
                `${answers}/vector_add.cl`,
                `\uFEFF${SOLUTION.replaceAll('\n', '\r\n')}`,
                'utf16le',
            );
            fs.writeFileSync(`${answers}/vector_add.cl.1.bak`, 'an old attempt');
            fs.copyFileSync(
                'exercises/day03/05_matmul_tiled/solution.cl',
                `${answers}/matmul_tiled.cl`,
            );
            fs.copyFileSync(
                'exercises/day02/05_round_up_range/solution.c',
                `${answers}/round_up_range.c`,
            );
            for (const name of ['vector_add', 'matmul_tiled', 'round_up_range', 'saxpy', 'fill'])
                site.coach('check', name);
            fs.appendFileSync(`${answers}/fill.cl`, '// changed since\n');
            const list = site.coach('list').stdout;
            execFileSync('zip', ['-qrm', 'coach.zip', 'answers'], { cwd: site.folder });

            await storeFile(page, FILE, 'typed in the browser');
            assert.match(
                await load(page, `${site.folder}/coach.zip`),
                /^Loaded 5 answers\. .*vector_add.cl is earlier version/,
            );
            assert.equal(await storedFile(page, FILE), SOLUTION);
            const backups = [
                await storedFile(page, `${FILE}.1.bak`),
                await storedFile(page, `${FILE}.2.bak`),
            ];
            assert.deepEqual(backups.sort(), ['an old attempt', 'typed in the browser']);
            assert.deepEqual(await textsOf(page, '.state:not([data-state="coach only"])'), [
                'unchecked',
                'passed',
                'failed',
                'passed',
                'passed, 3 of 3 stars',
            ]);

            await press(page, 'Download answers.zip');
            await waitForFile(`${site.folder}/answers.zip`);
            execFileSync('unzip', ['-q', 'answers.zip'], { cwd: site.folder });
            assert.equal(site.coach('list').stdout, list);
            fs.mkdirSync(`${site.folder}/class/ada`, { recursive: true });
            fs.renameSync(`${site.folder}/answers.zip`, `${site.folder}/class/ada/answers.zip`);
            fs.writeFileSync(
                `${site.folder}/one.ini`,
                '[assignment]\nformat = 1\ntitle = One\n[exercises]\nvector_add = 7\nsaxpy = 2\n',
            );
            execFileSync(
                resolve('classroom'),
                ['grade', 'class', '--assignment', 'one.ini', '--out', 'marks'],
                { cwd: site.folder },
            );
            assert.match(read(`${site.folder}/marks/grades.csv`), /^ada,7,/m);
        },
    );

    await visit(
        'a zip loads however it was packed, or is refused with the cause',
        'exercises/index.html',
        async (page) => {
            const zips = [
                [{ 'vector_add.cl': 'bare' }, 'bare'],
                [{ 'answers/vector_add.cl.txt': 'Notepad' }, 'Notepad'],
                [{ 'Answers\\Vector_Add.CL': 'from\r\nWindows' }, 'from\nWindows'],
                [
                    {
                        'x/answers/vector_add.cl': 'whole course',
                        'x/day02/vector_add.cl': 'no',
                        '__MACOSX/x/answers/._vector_add.cl': 'no',
                    },
                    'whole course',
                ],
            ];
            for (const [files, text] of zips) {
                assert.match(await load(page, makeZip(files)), /^Loaded 1 answer\./);
                assert.equal(await storedFile(page, FILE), text);
            }
            const remarked = [
                [{ [FILE]: '1', 'answers/negate.cl': '2' }, /Left out negate.cl: no exercise/],
                [{ [FILE]: Buffer.from('// Größe', 'latin1') }, /save it as UTF-8/],
                [
                    { [FILE]: 'whole course', 'answers/.progress': 'coach-progress 2\n' },
                    /later release/,
                ],
            ];
            const refused = [
                [
                    { 'a/vector_add.cl': '1', 'b/vector_add.cl': '2' },
                    /both a\/vector_add.cl and b\//,
                ],
                [
                    { '<img src=x>/vector_add.cl': new Uint8Array(2 << 20) },
                    /^<img src=x>.* is larger than 1 MiB/,
                ],
                [{ 'notes.txt': '1' }, /has no answer/],
                [
                    { [FILE]: '{\\rtf1 text}' },
                    /Loaded 0 answers. Left out vector_add.cl: .*not plain text/,
                ],
            ];
            for (const [files, message] of [...remarked, ...refused])
                assert.match(await load(page, makeZip(files)), message);
            assert.match(await load(page, resolve('LICENSE')), /LICENSE is not a zip file/);
            assert.equal(await storedFile(page, FILE), 'whole course');
        },
    );
    assert.deepEqual(site.problems, []);
});
