/// <reference path="../sphinx.d.ts" />
// Sphinx cuts a result's excerpt from the text of its page. This leaves out what is folded there.

Search.htmlToText = (html) => {
    const page = new DOMParser().parseFromString(html, 'text/html');
    for (const details of page.querySelectorAll('details')) {
        details.replaceWith(details.querySelector('summary') ?? '');
    }
    for (const link of page.querySelectorAll('.headerlink')) {
        link.remove();
    }
    return page.querySelector('[role="main"]')?.textContent ?? '';
};
