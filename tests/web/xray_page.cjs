// node xray_page.cjs CHECK PAGE [ARGUMENT...]
// Opens one of xray's pages in a browser, and runs one of the checks below on it.
const assert = require('node:assert/strict');
const { pathToFileURL } = require('node:url');
const { launch } = require('./browser.cjs');

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

async function pickKernel(page, name) {
    await page.click(`#kernels a::-p-text(${name})`);
    await page.waitForSelector(`#kernel h2 ::-p-text(${name})`);
}

// Returns whether the element still has the focus after Enter has picked it.
async function keepsFocus(page, selector) {
    const element = await page.$(selector);
    await element.focus();
    await page.keyboard.press('Enter');
    await page.waitForSelector(`${selector}:is([aria-current], [aria-pressed="true"])`);
    return element.evaluate((pressed) => pressed === document.activeElement);
}

// Describes the picture of the cells that is shown, as "16x16 of 17, declared".
function describeCells() {
    const cells = [...document.querySelectorAll('.cells :is(.touched, .in-request)')];
    const distinct = (name) => new Set(cells.map((cell) => cell.getAttribute(name))).size;
    const row = document.querySelector('.cells .untouched');
    const across = Math.round(row.width.baseVal.value / (cells[0].width.baseVal.value + 1));
    const isGuess = document.querySelector('.footprint').textContent.includes('a guess');
    return `${distinct('y')}x${distinct('x')} of ${across}, ${isGuess ? 'a guess' : 'declared'}`;
}

const checks = {
    async alone(page) {
        assert.equal(await page.$('a:not([href^="#"])'), null);
    },

    async back(page) {
        await Promise.all([page.waitForNavigation(), page.click('header a')]);
        assert.match(page.url(), /\/index\.html$/);
    },

    async history(page) {
        const before = await page.evaluate(() => history.length);
        await pickKernel(page, 'columns');
        await pickKernel(page, 'alone');
        await page.click('a.row:not([aria-current])');
        await page.waitForFunction(() => location.hash.includes('/'));
        assert.equal(await page.evaluate(() => history.length), before);

        // The address still says what is picked.
        const picked = await textOf(page, '#line h2');
        await page.reload();
        assert.equal(await textOf(page, '#line h2'), picked);
    },

    async theme(page) {
        const papers = { light: 'rgb(255, 255, 255)', dark: 'rgb(20, 24, 29)' };
        const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        for (const system of ['light', 'dark']) {
            await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: system }]);
            for (const theme of ['light', 'dark', 'auto']) {
                await page.evaluate((value) => localStorage.setItem('theme', value), theme);
                await page.reload();
                assert.equal(await paper(), papers[theme] ?? papers[system], `${theme}, ${system}`);
            }
        }

        // The button may also be pressed in another tab.
        const other = await page.browser().newPage();
        await other.goto(page.url());
        await other.evaluate(() => localStorage.setItem('theme', 'light'));
        await page.bringToFront();
        await page.waitForFunction(
            (light) => getComputedStyle(document.body).backgroundColor === light,
            {},
            papers.light,
        );
    },

    async focus(page) {
        await pickKernel(page, 'columns');
        assert.ok(await keepsFocus(page, '.choices button:last-child'), 'a use');
        assert.match(await textOf(page, '.request'), /4 sectors, the fewest there can be/);
        assert.ok(await keepsFocus(page, '#kernels a:last-child'), 'a kernel');
        assert.ok(await keepsFocus(page, 'a.row[href$="/1"]'), 'a line');
    },

    // Prints what the page says of each kernel that is named.
    async kernels(page, ...names) {
        for (const name of names) {
            await pickKernel(page, name);
            const paragraphs = await page.$$eval('#kernel > p', (all) =>
                all.map((paragraph) => paragraph.textContent),
            );
            console.log(`${name}: ${paragraphs.join(' ')}`);
        }
    },

    // Prints the shape of the cells for each use on each line.
    async shapes(page) {
        for (const row of await page.$$('a.row')) {
            await row.click();
            await page.waitForFunction((picked) => picked.hasAttribute('aria-current'), {}, row);
            for (const button of await page.$$('.choices button')) {
                await button.click();
                const use = await button.evaluate((pressed) => pressed.textContent);
                console.log(`${use}: ${await page.evaluate(describeCells)}`);
            }
        }
    },
};

async function main([check, file, ...rest]) {
    const browser = await launch('chromium');
    try {
        const page = await browser.newPage();
        const errors = [];
        page.on('pageerror', (error) => errors.push(error));
        await page.setViewport({ width: 1400, height: 1000 });
        await page.goto(pathToFileURL(file).href);
        await checks[check](page, ...rest);
        assert.deepEqual(errors, []);
    } finally {
        await browser.close();
    }
}

main(process.argv.slice(2));
