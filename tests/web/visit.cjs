// A learner's visit, by keyboard alone: visit.cjs chromium|firefox.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const {
    editorText,
    openSite,
    read,
    textOf,
    textsOf,
    waitForFile,
    waitForText,
    waitUntil,
} = require('./site.cjs');

const FOLDER = 'exercises/day03/04_reverse_groups';

// Presses Tab, or Shift+Tab, until the focus is on the first element that matches and has this text.
async function tabTo(page, selector, part = '') {
    const look = (selector, part) => {
        const focus = document.activeElement;
        const goal = [...document.querySelectorAll(selector)].find((element) =>
            element.textContent.includes(part),
        );
        return {
            isThere: focus === goal,
            isInEditor: focus.matches('.cm-content'),
            isPast: (focus.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_PRECEDING) !== 0,
        };
    };
    for (let presses = 0; presses < 300; presses++) {
        const { isThere, isInEditor, isPast } = await page.evaluate(look, selector, part);
        if (isThere) return;
        if (isInEditor) await page.keyboard.press('Escape');
        if (isPast) await pressWith(page, 'Shift', 'Tab');
        else await page.keyboard.press('Tab');
    }
    assert.fail(`Tab never reaches ${selector} ${part}`);
}

async function pressButton(page, label) {
    await tabTo(page, 'button', label);
    await page.keyboard.press('Enter');
}

async function follow(page, linkText) {
    await tabTo(page, 'article a', linkText);
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
}

async function pressWith(page, modifier, key) {
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
}

test('a visit by keyboard', async (t) => {
    const site = await openSite(process.argv[2]);
    t.after(site.close);
    const downloads = () => site.requests.filter((name) => /\.(zip|wasm)$/.test(name));
    const starter = read(`${FOLDER}/starter.cl`);

    // Reading loads no compiler.
    const page = await site.open('exercises/index.html');
    await waitForText(page, '.summary', 'You have passed 0 of');
    await follow(page, 'reverse_groups');
    assert.equal(await editorText(page), starter);
    assert.deepEqual(downloads(), []);

    // The starter has a race. Both of its lines are marked, and the lanes are drawn beside it.
    await pressButton(page, 'Check');
    await waitForText(page, '[role=status]', 'reverse_groups: failed: a data race');
    const marked = await textsOf(page, '.faulty-line');
    assert.deepEqual(
        marked,
        starter.split('\n').filter((line) => line.includes('scratch[')),
    );
    const laneCount = () =>
        page.$eval('.lane-view', (view) => view.shadowRoot.querySelectorAll('.lanes span').length);
    assert.equal(await laneCount(), 32);
    const [words, lanes] = await page.$$eval('.report > *', (parts) =>
        parts.map((part) => part.offsetTop),
    );
    assert.equal(words, lanes);
    await tabTo(page, '.report select');
    await page.keyboard.press('Home');
    assert.equal(await laneCount(), 0); // the first line touches no memory

    // The learner adds the barrier.
    await tabTo(page, '.cm-content');
    await pressWith(page, 'Control', 'Home');
    for (const _ of starter.slice(0, starter.indexOf(marked[0])).matchAll('\n'))
        await page.keyboard.press('ArrowDown');
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await page.keyboard.type('barrier(CLK_LOCAL_MEM_FENCE); // all have written');
    const mended = starter.replace(
        marked[0],
        '$&\n    barrier(CLK_LOCAL_MEM_FENCE); // all have written',
    );
    assert.equal(await editorText(page), mended);
    await pressWith(page, 'Control', 'Enter');
    await waitForText(page, '[role=status]', 'reverse_groups: passed');
    assert.deepEqual(await textsOf(page, '.faulty-line'), []);
    await waitUntil(() =>
        page.$eval('.feedback', (words) => words.getBoundingClientRect().top < innerHeight),
    );
    await page.keyboard.type('!');
    assert.match(await textOf(page, '[role=status]'), /^Before your last change/);
    await page.keyboard.press('Backspace');

    // The work survives a reload, a second tab and Reset.
    await page.reload();
    assert.match(await textOf(page, '[role=status]'), /^reverse_groups: passed/);
    assert.equal(await editorText(page), mended);
    const second = await site.open(`${FOLDER}/index.html`);
    await pressButton(second, 'Reset');
    assert.equal(await editorText(second), starter);
    await second.close();
    await page.bringToFront();
    await waitForText(page, '.versions', '1');
    await waitUntil(async () => (await editorText(page)) === starter);
    await pressButton(page, '1');
    assert.equal(await editorText(page), mended);

    // A new page takes the compiler from the store.
    await pressButton(page, 'Check');
    await waitForText(page, '[role=status]', 'reverse_groups: passed');
    assert.equal(downloads().filter((name) => name.endsWith('.zip')).length, 1);

    // The list shows the pass, and so does the coach, from the zip.
    await page.goto(`${site.url}exercises/index.html`);
    await waitForText(page, '.summary', 'You have passed 1 of');
    assert.equal(await textOf(page, 'a[href*=reverse_groups] + .state'), 'passed');
    await pressButton(page, 'Download');
    await waitForFile(`${site.folder}/answers.zip`);
    execFileSync('unzip', ['-q', 'answers.zip'], { cwd: site.folder });
    assert.equal(read(`${site.folder}/answers/reverse_groups.cl`), mended);
    assert.match(site.coach('list').stdout, /passed +reverse_groups/);
    assert.equal(site.coach('check', 'reverse_groups').status, 0);

    // A host exercise says where to do it.
    await follow(page, 'launch_2d');
    assert.match(await textOf(page, 'article'), /which a browser cannot run/);
    assert.deepEqual(await textsOf(page, '.workbench'), []);
    assert.deepEqual(site.problems, []);
});
