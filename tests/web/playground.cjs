// The playground, and the lessons' experiments in it.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const {
    editorText,
    openSite,
    press,
    read,
    run,
    storeFile,
    textOf,
    textsOf,
    waitForText,
} = require('./site.cjs');

const FILE = 'playground/kernel.cl';

// The lines of a report of xray's that the page must repeat.
const FINDING = /^A (data race|divergent barrier|read is|write is)/;
const COUNTS = /^ {2}(global|local) (loads|stores)|lanes active|^The estimate/;
const PICTURE = /^One warp|^ {2}bank/;

// Each has its page, its launch, the saved report of the same change, and what they have in common.
const EXPERIMENTS = [
    ['day02_matvec/index', 'lanes', 'day02/lanes', [COUNTS]],
    ['day02_matvec/index', 'pieces', 'day02/pieces', [COUNTS, PICTURE]],
    ['day02_matvec/index', 'no_guard', 'day02/no_guard', [COUNTS, FINDING]],
    ['day03_matmul/index', 'refill', 'day03/race', [COUNTS, FINDING]],
    ['day03_matmul/index', 'banks', 'day03/banks', [COUNTS, PICTURE]],
    ['day03_matmul/index', 'banks', 'day03/padded', [COUNTS]],
    ['day03_matmul/index', 'adjacent', 'day03/adjacent', [COUNTS]],
    ['day03_matmul/index', 'early_tile', 'day03/early', [FINDING]],
    ['day04_reduction/index', 'count', 'day04/race', [FINDING]],
    ['day04_reduction/index', 'fold', 'day04/barrier', [COUNTS, FINDING]],
    ['day04_reduction/index', 'early_fold', 'day04/early', [FINDING]],
    ['day04_reduction/further', 'packed', 'day04/packed', [PICTURE]],
];

async function openExperiment(site, pageName, launch) {
    const page = await site.open(`${pageName}.html`);
    const place = await page.$(`[data-playground*="playground/${launch}.cl"]`);
    const { path, starter } = await place.evaluate((element) => {
        element.closest('details').open = true;
        return JSON.parse(element.dataset.playground);
    });
    await storeFile(page, path, starter);
    return { page, place, path, starter };
}

const withLaunch = (kernel, ...lines) => `${kernel}\n/* launch\n${lines.join('\n')}\n*/\n`;
const COPY = `kernel void copy(int n, global const int *in, global int *out)
{
    if (get_global_id(0) < n)
        out[get_global_id(0)] = in[get_global_id(0)];
}`;
const COPY_LAUNCH = ['global = 4', 'n = 3', 'in[4] = index', 'out[4]'];
const copyWith = (line, place) =>
    withLaunch(COPY, ...Object.assign([...COPY_LAUNCH], { [place]: line }));

const RUNS = [
    [
        withLaunch(COPY, ...COPY_LAUNCH),
        'copy: no fault found',
        'out = 0, 1, 2, unset',
        'on an H100',
        'global loads',
    ],
    [copyWith(' in [2] [2]=-7 ,0x10; // a remark', 2), 'out = -7, 16, -7, unset'],
    [copyWith('in[4]', 2), 'failed: an uninitialised', 'kernel.cl:4:', 'as with = random'],
    [copyWith('out[2]', 3), 'A write is out of bounds'],
    [copyWith('global = 1e9', 0), 'groups ran and stand for all'],
    [copyWith('local = 3', 4), 'CL_INVALID_WORK_GROUP_SIZE (-54)'],
    [copyWith('local = 2, 2', 4), 'as many sizes as global'],
    [copyWith('', 0), 'Give the number of work-items'],
    [copyWith('global = 0', 0), 'one to three sizes'],
    [copyWith('global = 1, 1, 1, 1', 0), 'one to three sizes'],
    [copyWith('global = 4 x 4', 0), 'kernel.cl:7:', 'commas between them'],
    [copyWith('', 1), 'The parameter n needs a line'],
    [copyWith('n = 1.5', 1), '1.5 does not fit the type int'],
    [copyWith('n = 2147483648', 1), 'does not fit the type int'],
    [copyWith('n = 1, 2', 1), 'more numbers than n holds'],
    [copyWith('n[2] = 1', 1), 'The parameter n does not fit'],
    [copyWith('n = 4', 4), 'n is also given on line 8'],
    [copyWith('m = 4', 4), 'no parameter called m'],
    [copyWith('in = 4', 2), 'A pointer needs a size'],
    [copyWith('in[n] = 4', 2), 'A size is a whole number'],
    [copyWith('in[65536][65536] = 4', 2), 'The limit is 256 MiB'],
    [copyWith('kernel = cpy', 4), 'no kernel of that name. There is: copy'],
    [COPY, 'needs a launch comment', 'n = 1024 in[1024] = random out[1024] = random */'],
    [`${COPY}\n/* launch global = 4 */`, 'a line of its own'],
    [copyWith('global_size = 4', 0), 'no parameter called global_size'],
    [
        withLaunch('kernel void k(ulong n) {}', 'global = 1', 'n = 6364136223846793005'),
        'below 2^53',
    ],
    [
        withLaunch(
            'kernel void k(global int *p) { int s = 0; for (int j = 0; j < get_global_id(0); j++) s += j; p[get_global_id(0)] = s; }',
            'global = 16384',
            'local = 32',
            'p[16384]',
        ),
        'k: no fault found',
        'stand for all',
    ],
    [
        withLaunch(
            'kernel void k(global int *p) { p[get_global_id(0) * 256] += 1; }',
            'global = 262144',
            'p[67108864] = 0',
        ),
        'p = 1, 0, 0',
    ],
    [withLaunch(COPY.replace(';', ''), ...COPY_LAUNCH), 'does not compile', 'kernel.cl:4:'],
    [withLaunch(COPY + COPY.replace('copy', 'other'), ...COPY_LAUNCH), 'kernel = copy'],
    [
        withLaunch('kernel void k(read_only image2d_t picture) {}', 'global = 1'),
        'picture is an image',
    ],
    [
        withLaunch('kernel void k(global int *p) { for (;;) *p += 1; }', 'global = 32', 'p[1] = 0'),
        'k: failed',
    ],
    [
        withLaunch(
            `typedef struct { float x, y; } Point;
            kernel void k(Point p, float3 v, global Point *q, global uchar2 *c, global long *l, local int *spare)
            { q->x = p.y * v.z * SCALE; c[0].y = 255; *l = -*l; printf("<b>%d</b>\\n", 7); }`,
            '-D SCALE=10',
            'global = 1, 1, 1',
            'float p[2] = 1, 2.5f',
            'v = 1, 2, 3',
            'float q[2]',
            'c[1] = 0',
            'l[1] = 5000000000',
            'spare[8]',
        ),
        'q = 75, unset',
        'c = 0, 255',
        'l = -5000000000',
        '<b>7</b>',
    ],
];

test('the playground', async (t) => {
    const site = await openSite('chromium');
    t.after(site.close);

    for (const [pageName, launch, saved, patterns] of EXPERIMENTS) {
        await t.test(`an experiment in the page shows what ${saved} shows`, async () => {
            const { page, place, path, starter } = await openExperiment(site, pageName, launch);
            assert.match(await run(place), /^\w+: no fault found/);
            const lines = read(`docs/measured/${saved}.xray.txt`).split('\n');
            let text = starter;
            for (const script of lines.flatMap(
                (line) => line.match(/^# edit \S+ (.*)/)?.[1] ?? [],
            )) {
                text = execFileSync('sed', [script], { input: text, encoding: 'utf8' });
            }
            await storeFile(page, path, text);
            const feedback = (await run(place)).split('\n');
            for (const pattern of patterns) {
                const matching = (lines) => lines.filter((line) => pattern.test(line));
                assert.notDeepEqual(matching(lines), []);
                assert.deepEqual(matching(feedback), matching(lines));
            }
            if (launch === 'pieces')
                assert.match(
                    await textOf(place, '.comparison'),
                    /^Before: about 0\.0.* Now: about 0\.[1-9]/,
                );
            await page.close();
        });
    }

    await t.test('a group of 4 makes four lanes busy', async () => {
        const { page, place, path, starter } = await openExperiment(
            site,
            'day02_matvec/index',
            'lanes',
        );
        await storeFile(page, path, starter.replace('local = 1', 'local = 4'));
        assert.match(await run(place), /result = 20, 60, 100, 140[\s\S]* 12% of lanes active/);
        await page.close();
    });

    const page = await site.open('docs/playground.html');
    await t.test('its example runs', async () => {
        assert.match(await run(page), /^scale: no fault found\n\ny = 0, 2, 4, /);
    });
    for (const [text, ...parts] of RUNS) {
        await t.test(`a launch comment gives: ${parts[0]}`, async () => {
            await storeFile(page, FILE, text);
            const feedback = (await run(page)).replaceAll('\n', ' ');
            for (const part of parts)
                assert.ok(feedback.includes(part), `${part} is not in: ${feedback}`);
        });
    }

    await t.test('a link carries text as text, runs nothing, and loses no work', async () => {
        const markup = '// é ✓ </script><img src=x onerror="document.title = 1">';
        const shared = withLaunch(COPY.replace('0)];', `0) + 9]; ${markup}`), ...COPY_LAUNCH);
        await storeFile(page, FILE, shared);
        await press(page, 'Share');
        const link = await page.evaluate(() => document.activeElement.value);
        await storeFile(page, FILE, 'my own work');

        const other = await site.open(link);
        await waitForText(other, '[role=status]', 'earlier version 1');
        assert.equal(await editorText(other), shared);
        assert.deepEqual(await textsOf(other, '.feedback'), []);
        assert.ok((await run(other)).includes(markup.slice(0, 20)));
        assert.deepEqual(await textsOf(other, '.workbench img'), []);
        await press(other, '1');
        await other.reload();
        assert.equal(await editorText(other), 'my own work');

        for (const damaged of [link.slice(0, -20), `${link}%%`, link.replace(/=.*/, '=')]) {
            const third = await site.open(damaged);
            await waitForText(third, '[role=status]', 'This link is damaged');
            assert.equal(await editorText(third), 'my own work');
        }
    });

    await t.test('a link of format 1 opens', async () => {
        const other = await site.open('docs/playground.html#kernel1=y04tykvNAQA');
        assert.equal(await editorText(other), 'kernel');
    });
    assert.deepEqual(site.problems, []);
});
