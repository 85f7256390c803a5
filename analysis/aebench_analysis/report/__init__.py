"""A report: what it holds, and its forms as HTML, Markdown, LaTeX and CSV."""
