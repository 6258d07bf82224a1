// Brings to life the places that docs/site/editors.py has put into a page.
import './style.css';
import { startExercise } from './exercise.ts';
import { startPlayground } from './playground.ts';
import { startProgressPanel } from './progress_panel.ts';

for (const place of document.querySelectorAll<HTMLElement>('.workbench')) {
    const { exercise, playground, catalog } = place.dataset;
    if (exercise !== undefined) startExercise(place, JSON.parse(exercise));
    if (playground !== undefined) startPlayground(place, JSON.parse(playground));
    if (catalog !== undefined) startProgressPanel(place, JSON.parse(catalog));
}
