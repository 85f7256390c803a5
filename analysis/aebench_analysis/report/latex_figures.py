"""A figure as a float for one column, which needs the package graphicx."""

from aebench_analysis.plots.canvas import caption_pt
from aebench_analysis.report.latex import latex_text
from aebench_analysis.report.section import Plot


def figure_latex(plot: Plot, folder: str) -> str:
    """The caption that the PDF holds is cut off, and set as the paper's own."""
    size = r"width=\linewidth,height=0.75\textheight,keepaspectratio"
    cut = f"trim=0 {caption_pt(plot.caption)} 0 0,clip"
    lines = [
        r"\begin{figure}[tp]\centering",
        rf"\includegraphics[{cut},{size}]{{{folder}/{plot.name}.pdf}}",
        rf"\caption{{{latex_text(plot.caption)}}}\label{{fig:{folder}-{plot.name}}}",
        r"\end{figure}",
    ]
    return "\n".join(lines) + "\n"
