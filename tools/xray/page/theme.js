// Follows the theme's button of the course's site, which stores light, dark or auto. This runs
// before the page is drawn, so that the page never shows in the wrong colours.

function followTheme() {
    try {
        document.documentElement.dataset.theme = localStorage.getItem('theme') ?? 'auto';
    } catch {
        // A browser may forbid storage. Then the page follows the system's theme.
    }
}

followTheme();
addEventListener('storage', followTheme); // the button was pressed in another tab
addEventListener('pageshow', followTheme); // the reader has come back with Back or Forward
