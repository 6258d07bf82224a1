// What passes between a page and its worker.
import type { Line } from '../report/lanes/parts.js';

/** One run of a program of wasm/. */
export interface Job {
    program: string; // its path in this folder of the site, without .wasm
    args: string[];
    files: Record<string, string | Uint8Array>;
    needsClang: boolean;
}

export interface Picture {
    name: string;
    width: number;
    colours: number[]; // 0xRRGGBB, row after row
}

export interface Lanes {
    label: string; // names the launch
    lines: Line[];
}

/** What such a program has found. */
export interface Report {
    outcome: 'passed' | 'over-budget' | 'failed' | 'not-checked';
    text: string;
    quotedLines: number[]; // the lines of the source that the text is about
    stars?: number;
    estimate?: string;
    lanes?: Lanes;
    pictures?: Picture[];
}

export interface JobProgress {
    text: string;
    share?: number; // from 0 to 1, if it is known
}

/** The last reply to a job is a report or an error. A warning does not end it. */
export type Reply =
    { progress: JobProgress } | { warning: string } | { report: Report } | { error: string };

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
