// An editor for one stored file, with its buttons and the report of its last run.
import { html } from '../../report/lanes/parts.js';
import { type Job, type JobProgress, messageOf, type Report } from '../messages.ts';
import { Editor } from './editor.ts';
import { drawReport } from './report_view.ts';
import { runJob, stopJob } from './runner.ts';
import { keepBackup, readBackups, readFile, watchFiles, writeFile } from './store.ts';

export interface WorkbenchOptions {
    path: string; // in the store
    starter: string;
    runLabel: string;
    makeJob(text: string): Job;
    onReport(report: Report, text: string): void;
}

export class Workbench {
    readonly editor: Editor;
    readonly reportView = html('div', { class: 'report' });
    private readonly options: WorkbenchOptions;
    private readonly toolbar = html('div', { class: 'toolbar' });
    private readonly status = html('p', { role: 'status' });
    private readonly unsavedAlert = html('p', { role: 'alert' });
    private readonly warning = html('p', { class: 'warning' });
    private readonly bar = html('progress', { hidden: '' });
    private readonly versions = html('span', { class: 'versions' });
    private readonly runButton: HTMLElement;
    private readonly stopButton: HTMLElement;
    private verdict?: { heading: string; text: string };
    private saved: string; // what this editor has last read from the store, or written to it

    constructor(place: Element, options: WorkbenchOptions) {
        this.options = options;
        this.saved = readFile(options.path) ?? options.starter;
        this.editor = new Editor({
            text: this.saved,
            label: `Editor for ${options.path}`,
            isCode: options.path.endsWith('.cl'),
            onChange: () => {
                this.save();
                this.showVerdict();
            },
            onRun: () => this.runButton.click(),
        });
        this.runButton = this.addButton(options.runLabel, () => this.run());
        this.stopButton = this.addButton('Stop', stopJob);
        this.stopButton.hidden = true;
        this.addButton('Reset', () =>
            this.replaceText(options.starter, 'This is the starter again.'),
        );
        this.drawVersions();
        const keys = `Ctrl+Enter: ${options.runLabel.toLowerCase()}. Esc, then Tab: leave the editor.`;
        place.replaceChildren(
            this.editor.view.dom,
            html('p', { class: 'keys' }, keys),
            this.toolbar,
            this.versions,
            this.unsavedAlert,
            this.warning,
            this.status,
            this.bar,
            this.reportView,
        );

        watchFiles(() => this.followStore());
        addEventListener('beforeunload', (event) => {
            if (this.editor.text !== this.saved) event.preventDefault();
        });
    }

    /** If the action throws, its message is shown. */
    addButton(label: string, action: () => void | Promise<void>): HTMLElement {
        const button = html('button', { type: 'button' }, label) as HTMLElement;
        button.addEventListener('click', () => this.attempt(action));
        this.toolbar.append(button);
        return button;
    }

    async attempt(action: () => void | Promise<void>): Promise<void> {
        try {
            await action();
        } catch (error) {
            this.showStatus(messageOf(error));
        }
    }

    showStatus(content: string | Element): void {
        // A screen reader would announce the same text again.
        if (this.status.textContent !== content) this.status.replaceChildren(content);
    }

    showWarning(text: string): void {
        this.warning.textContent = text;
    }

    showProgress({ text, share }: JobProgress): void {
        this.showStatus(text);
        if (share === undefined) this.bar.removeAttribute('value');
        else this.bar.setAttribute('value', String(share));
    }

    /** The status says whether the editor still has the text that the verdict is about. */
    setVerdict(heading: string, text: string): void {
        this.verdict = { heading, text };
        this.showVerdict();
    }

    /** Replaces the text only once a backup of it is stored. */
    replaceText(text: string, news: string): void {
        const old = this.editor.text;
        const isWork = old !== text && old !== this.options.starter;
        const kept = isWork
            ? ` What you had is earlier version ${keepBackup(this.options.path, old)}.`
            : '';
        this.clearReport();
        this.editor.setText(text, { canUndo: true });
        this.drawVersions();
        this.showStatus(news + kept);
    }

    private drawVersions(): void {
        const buttons = readBackups(this.options.path).map((text, i) => {
            const label = `Bring back earlier version ${i + 1}`;
            const button = html('button', { type: 'button', 'aria-label': label }, String(i + 1));
            const bringBack = () => {
                this.replaceText(text, `This is earlier version ${i + 1}.`);
                this.editor.view.focus();
            };
            button.addEventListener('click', () => this.attempt(bringBack));
            return button;
        });
        this.versions.replaceChildren(buttons.length > 0 ? 'Earlier versions: ' : '', ...buttons);
    }

    private save(): void {
        const { path } = this.options;
        const text = this.editor.text;
        try {
            // Another tab may have saved something that this one has not heard of yet.
            const stored = readFile(path);
            if (stored !== undefined && stored !== this.saved && stored !== text) {
                keepBackup(path, stored);
                this.drawVersions();
            }
            // Writing back what another tab has just stored could undo its next change.
            if (stored !== text) writeFile(path, text);
            this.saved = text;
            this.unsavedAlert.textContent = '';
        } catch (error) {
            const advice = 'Keep a copy of your work before you leave this page.';
            this.unsavedAlert.textContent = `${messageOf(error)} ${advice}`;
        }
    }

    // Shows what another tab has saved, unless this one has work that is not saved. Undoing that
    // here would take the other tab's work away.
    private followStore(): void {
        const stored = readFile(this.options.path);
        const text = this.editor.text;
        if (stored === undefined) {
            if (text !== this.options.starter) this.save(); // the store has been cleared
        } else if (stored !== text && text === this.saved) {
            this.editor.setText(stored, { canUndo: false });
        }
        this.drawVersions();
    }

    private async run(): Promise<void> {
        if (!this.stopButton.hidden) return;
        const text = this.editor.text;
        this.save();
        this.showProgress({ text: 'Starting…' });
        this.showRunning(true);
        this.status.scrollIntoView({ block: 'nearest' });
        let report: Report;
        try {
            report = await runJob(this.options.makeJob(text), this);
        } finally {
            this.clearReport();
            this.showRunning(false);
        }

        const mark = report.outcome === 'passed' ? 'remarked-line' : 'faulty-line';
        this.editor.markLines(this.editor.text === text ? report.quotedLines : [], mark);
        this.reportView.append(...drawReport(report, text));
        this.setVerdict(report.text.split('\n')[0], text);
        this.options.onReport(report, text);
    }

    private clearReport(): void {
        this.verdict = undefined;
        this.reportView.replaceChildren();
    }

    private showVerdict(): void {
        if (this.verdict === undefined || !this.stopButton.hidden) return;
        const { heading, text } = this.verdict;
        const isCurrent = this.editor.text === text;
        this.showStatus(isCurrent ? heading : `Before your last change: ${heading}`);
        this.reportView.classList.toggle('outdated', !isCurrent);
    }

    private showRunning(isRunning: boolean): void {
        if (document.activeElement === this.stopButton) this.runButton.focus();
        this.stopButton.hidden = !isRunning;
        this.bar.toggleAttribute('hidden', !isRunning);
        this.reportView.setAttribute('aria-busy', String(isRunning));
    }
}
