// The learner's files, in localStorage. They are laid out as the coach's are: answers/fill.cl, its
// backups answers/fill.cl.1.bak and so on, and answers/.progress.

const PREFIX = 'opencl-in-five-days/1/'; // the number is the version of this format

// A browser that blocks the site's data throws on any use of localStorage. To a reader, the store
// is then empty.
function openStore(): Storage | undefined {
    try {
        return localStorage;
    } catch {
        return undefined;
    }
}

export function readFile(path: string): string | undefined {
    return openStore()?.getItem(PREFIX + path) ?? undefined;
}

/** Throws, with a message for the learner, if it cannot. */
export function writeFile(path: string, text: string): void {
    try {
        localStorage.setItem(PREFIX + path, text);
    } catch {
        throw new Error("Not saved: this browser's storage for the site is full, or blocked.");
    }
}

/** Returns the text of each file whose path starts like this, by its path. */
export function readFiles(start: string): Map<string, string> {
    const entries: [string, string][] = Object.entries(openStore() ?? {});
    return new Map(
        entries
            .filter(([key]) => key.startsWith(PREFIX + start))
            .map(([key, text]) => [key.slice(PREFIX.length), text]),
    );
}

/** Returns the texts of a file's backups, the oldest first. */
export function readBackups(path: string): string[] {
    const texts: string[] = [];
    for (;;) {
        const text = readFile(`${path}.${texts.length + 1}.bak`);
        if (text === undefined) return texts;
        texts.push(text);
    }
}

/** Keeps the text as a backup of the file, unless it is one already. Returns its number. */
export function keepBackup(path: string, text: string): number {
    const backups = readBackups(path);
    if (backups.includes(text)) return backups.indexOf(text) + 1;
    writeFile(`${path}.${backups.length + 1}.bak`, text);
    return backups.length + 1;
}

/** Calls the listener whenever another page may have changed a file. */
export function watchFiles(listener: () => void): void {
    addEventListener('storage', listener);
    addEventListener('pageshow', listener); // the Back button revives a page that has heard nothing
}
