// Starts a browser for the tests of the web pages. NODE_PATH must name tools/web/node_modules.
const { execFileSync } = require('node:child_process');
const puppeteer = require('puppeteer-core');

function findProgram(name) {
    return execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim();
}

// Returns a headless browser, which the caller closes. `name` is chromium or firefox.
function launch(name, downloadFolder) {
    if (name === 'firefox') {
        return puppeteer.launch({
            browser: 'firefox',
            executablePath: findProgram('firefox-esr'),
            // Firefox 140 cannot emulate a screen, so its window has the size.
            defaultViewport: null,
            args: ['--width=1440', '--height=900'],
            extraPrefsFirefox: {
                'browser.download.folderList': 2,
                'browser.download.dir': downloadFolder,
            },
        });
    }
    const args = [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-gpu',
        '--disable-quic',
        '--disable-sync',
        '--no-first-run',
    ];
    // Chromium refuses to start its sandbox as root.
    if (process.getuid() === 0) args.push('--no-sandbox');
    const downloadBehavior = downloadFolder && { policy: 'allow', downloadPath: downloadFolder };
    return puppeteer.launch({
        executablePath: findProgram(name),
        pipe: true,
        args,
        downloadBehavior,
    });
}

module.exports = { launch };
