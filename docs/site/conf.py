"""Sphinx's settings for `make site`.

gather.py finds the pages and puts them in order, tasks.py makes a page of each exercise, links.py
turns links that work on GitHub into links that work here and checks them, exercise_links.py links
the exercises that a table names, editors.py places the editors of tools/web/, opencl_c.py colours
the code, and theme.py adjusts Furo.

The search is Sphinx's. definitions.py adds the error codes and the lessons' terms to it, folded.py
keeps hints and answers out of it, and scorer.js ranks its results.
"""
import gc
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
gc.set_threshold(200_000)  # by default, collecting garbage takes much of the build

project = "OpenCL in Five Days"
extensions = ["myst_parser", "definitions", "editors", "exercise_links", "folded", "links",
              "opencl_c", "theme"]
highlight_language = "text"
smartquotes = False  # it would turn --size into a dash
myst_all_links_external = True  # MyST leaves them as they are written, for links.py

html_theme = "furo"
html_title = project
html_static_path = ["style"]
html_css_files = ["course.css"]
html_search_scorer = str(Path(__file__).with_name("scorer.js"))
html_copy_source = False
html_show_copyright = False
html_use_index = False
