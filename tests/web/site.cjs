// Serves build/site to a browser, for the tests of its editors. Run them in the course's root.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { launch } = require('./browser.cjs');

const BASE_PATH = '/some one/course/'; // the site must work under any path
const TYPES = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
};
const STORE_PREFIX = 'opencl-in-five-days/1/';

const read = (file) => fs.readFileSync(file, 'utf8');

// `site.intercept` may answer a request in the server's place, and then returns true.
function serve(site, request, response) {
    const name = decodeURIComponent(request.url.split('?')[0]);
    const file = path.join('build/site', name.slice(BASE_PATH.length));
    site.requests.push(name);
    if (site.intercept?.(name, response)) return;
    if (!name.startsWith(BASE_PATH) || !fs.existsSync(file)) {
        response.writeHead(404).end();
        return;
    }
    response.writeHead(200, {
        'Content-Type': TYPES[path.extname(file)] ?? 'application/octet-stream',
        'Content-Length': fs.statSync(file).size,
    });
    fs.createReadStream(file).pipe(response);
}

// `site.problems` collects failed scripts, and requests to anywhere else.
async function openSite(browserName) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'site-'));
    fs.copyFileSync('coach', `${folder}/coach`);
    fs.symlinkSync(path.resolve('exercises'), `${folder}/exercises`);
    const site = { folder, requests: [], problems: [] };
    const server = http.createServer((request, response) => serve(site, request, response));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    site.url = `http://127.0.0.1:${server.address().port}${encodeURI(BASE_PATH)}`;
    site.browser = await launch(browserName, folder);

    // Without a context, the page shares the store of the other pages.
    site.open = async (address, context = site.browser) => {
        const page = await context.newPage();
        page.setDefaultTimeout(60_000);
        page.on('pageerror', (error) => site.problems.push(error.message));
        page.on('request', (request) => {
            const url = request.url();
            const isOwn = url.startsWith(site.url) || url.endsWith('/favicon.ico');
            if (url.startsWith('http') && !isOwn) site.problems.push(`a request to ${url}`);
        });
        if (browserName === 'chromium') await page.setViewport({ width: 1440, height: 900 });
        await page.goto(new URL(address, site.url).href);
        return page;
    };
    site.coach = (...args) => spawnSync('./coach', args, { cwd: folder, encoding: 'utf8' });
    site.close = async () => {
        await site.browser.close();
        server.closeAllConnections();
        server.close();
        fs.rmSync(folder, { recursive: true });
    };
    return site;
}

const textOf = (place, selector) => place.$eval(selector, (element) => element.textContent);
const textsOf = (place, selector) =>
    place.$$eval(selector, (elements) => elements.map((element) => element.textContent));
const editorText = async (place) => (await textsOf(place, '.cm-line')).join('\n');

// This polls from outside the page. Puppeteer's own polling can raise errors in Firefox's pages.
async function waitUntil(isDone) {
    const deadline = Date.now() + 60_000;
    while (!(await isDone())) {
        assert.ok(Date.now() < deadline, `this never came true: ${isDone}`);
        await sleep(20);
    }
}

const waitForText = (page, selector, part) =>
    waitUntil(async () => (await textsOf(page, selector)).some((text) => text.includes(part)));
const waitForFile = (file) => waitUntil(() => fs.statSync(file, { throwIfNoEntry: false })?.size);

// Changes a stored file as another tab would.
function storeFile(page, file, text) {
    const store = (key, value) => {
        localStorage.setItem(key, value);
        dispatchEvent(new Event('storage'));
    };
    return page.evaluate(store, STORE_PREFIX + file, text);
}

const storedFile = (page, file) =>
    page.evaluate((key) => localStorage.getItem(key), STORE_PREFIX + file);

function press(place, label) {
    const click = (buttons, label) =>
        buttons.find((button) => button.textContent === label).click();
    return place.$$eval('button', click, label);
}

// Presses Check or Run on a page, or in one of its workbenches, and returns the feedback.
async function run(place) {
    await place.$eval('.toolbar button', (button) => button.click());
    await place.waitForSelector('.report[aria-busy="false"]');
    return (await textsOf(place, '.feedback'))[0];
}

module.exports = {
    openSite,
    read,
    textOf,
    textsOf,
    editorText,
    waitUntil,
    waitForText,
    waitForFile,
    storeFile,
    storedFile,
    press,
    run,
};
